// The built-in functions.
#include "check/Checker.h"

namespace lowgo::check {
namespace {

using Id = syntax::Builtin;

constexpr Error<StringRef, Expr> builtinArgumentCount{"builtin-argument-count", "{0} arguments for {1}"};
constexpr Error<Expr> builtinDots{"builtin-dots", "{0} takes no argument with ..."};
constexpr Error<Operand, Expr, StringRef> builtinArgument{"builtin-argument",
                                                          "{1} needs {2} here, and {0} is none"};
constexpr Error<Operand> notPrintable{"not-printable",
                                      "print and println cannot show {0}: it is an array or struct"};
constexpr Error<> swappedSizes{"swapped-sizes", "this length exceeds the capacity"};

struct Usage {
  size_t fewest = 1;
  size_t most = 1;
  unsigned since = 0; ///< The language version.
};

Usage usageOf(Id id) {
  switch (id) {
  case Id::Append: return {1, SIZE_MAX};
  case Id::Clear: return {1, 1, 21};
  case Id::Complex:
  case Id::Copy:
  case Id::Delete: return {2, 2};
  case Id::Make: return {1, 3};
  case Id::Max:
  case Id::Min: return {1, SIZE_MAX, 21};
  case Id::Print:
  case Id::Println: return {0, SIZE_MAX};
  case Id::Recover: return {0, 0};
  case Id::Add:
  case Id::Slice: return {2, 2, 17};
  case Id::String: return {2, 2, 20};
  case Id::SliceData:
  case Id::StringData: return {1, 1, 20};
  default: return {};
  }
}

} // namespace

Operand Checker::evaluateBuiltin(CallExpr &call, Id id) {
  if (call.hasDots && id != Id::Append) {
    use(call.args);
    return fail(call.rightParen, builtinDots, *call.callee);
  }
  // Only calls and receives in the argument itself decide whether len and cap are constant.
  const bool sawEarlierCall = std::exchange(sawCallOrReceive, false);
  const bool takesSyntax = id == Id::Make || id == Id::New || id == Id::Offsetof;
  Operands args = takesSyntax ? Operands() : checkValues(call.args);
  for (Operand &arg : args)
    arg = id == Id::Append ? arg : rejectGeneric(arg);

  const Usage usage = usageOf(id);
  const size_t count = takesSyntax ? call.args.size() : args.size();
  Operand result;
  if (!llvm::all_of(args, std::mem_fn(&Operand::isValid))) {
    result = {};
  } else if (count < usage.fewest || count > usage.most) {
    use(takesSyntax ? call.args : List<Expr>());
    report(count < usage.fewest ? Place(call.rightParen) : Place(&call), builtinArgumentCount,
           count < usage.fewest ? "not enough" : "too many", call);
  } else {
    if (env.file->file->languageVersion < usage.since)
      requireVersion(&call, usage.since, toText(*call.callee));
    result = applyBuiltin(call, id, args);
  }
  sawCallOrReceive = sawEarlierCall || !result.isConstant();
  return result;
}

Operand Checker::applyBuiltin(CallExpr &call, Id id, Operands &args) {
  switch (id) {
  case Id::Append: return checkAppend(call, args);
  case Id::Cap:
  case Id::Len: return checkLenOrCap(call, args[0], id == Id::Len);
  case Id::Clear: return checkClear(call, args[0]);
  case Id::Close: return checkClose(call, args[0]);
  case Id::Complex: return checkComplex(call, args[0], args[1]);
  case Id::Copy: return checkCopy(call, args[0], args[1]);
  case Id::Delete: return checkDelete(call, args[0], args[1]);
  case Id::Imag:
  case Id::Real: return checkRealOrImag(call, args[0], id == Id::Real);
  case Id::Make: return checkMake(call);
  case Id::Max:
  case Id::Min: return checkMinOrMax(call, args, id == Id::Max ? Token::Greater : Token::Less);
  case Id::New: return checkNew(call);
  case Id::Panic: assign(args[0], context.any(), {"argument to", call.callee}); return noValue();
  case Id::Print:
  case Id::Println: return checkPrint(call, args);
  case Id::Recover: return {Mode::Value, context.any()};
  default: return applyUnsafeBuiltin(call, id, args);
  }
}

Operand Checker::badArgument(const CallExpr &call, const Operand &x, StringRef wanted) {
  return fail(x, builtinArgument, x, *call.callee, wanted);
}

Operand Checker::checkAppend(const CallExpr &call, Operands &args) {
  const TypeRef type = args[0].type;
  const auto *slice = coreAs<Slice>(type);
  if (slice == nullptr)
    return badArgument(call, args[0], "a slice");
  const Signature &signature = *context.signatureOf({type, slice}, type, true);
  if (call.hasDots && call.args.size() == 2 && slice->element->kind() == Kind::Uint8 &&
      isBytesOrString(args[1].type))
    settleDefault(args[1]);
  else if (checkArgumentCount(call, signature, args))
    passArguments(call, signature, args);
  return {Mode::Value, type};
}

Operand Checker::checkLenOrCap(const CallExpr &call, const Operand &x, bool isLen) {
  const bool hasOne = holdsForAll(x.type, [&](TypeRef type) {
    return arrayOrPointee(type) != nullptr || isa<Slice, Chan>(type->underlying()) ||
           (isLen && (type->isString() || type->as<Map>() != nullptr));
  });
  if (!hasOne)
    return badArgument(call, x,
                       isLen ? "a string, array, slice, map or channel" : "an array, slice or channel");
  const TypeRef result = basic(Kind::Int);
  if (x.isConstant())
    return {Mode::Constant, result, folder.ofUint(x.value.asString().size())};
  if (const Array *array = arrayOrPointee(x.type); array != nullptr && !sawCallOrReceive)
    return {Mode::Constant, result, folder.ofUint(array->length)};
  return {Mode::Value, result};
}

Operand Checker::checkClear(const CallExpr &call, const Operand &x) {
  const bool fits = holdsForAll(x.type, [](TypeRef type) { return isa<Map, Slice>(type->underlying()); });
  return fits ? noValue() : badArgument(call, x, "a map or slice");
}

Operand Checker::checkClose(const CallExpr &call, const Operand &x) {
  const bool fits = holdsForAll(
      x.type, [](TypeRef type) { return type->as<Chan>() != nullptr && type->as<Chan>()->canSend(); });
  return fits ? noValue() : badArgument(call, x, "a channel that allows sending");
}

Operand Checker::checkComplex(const CallExpr &call, Operand x, Operand y) {
  const bool isConstant = x.isConstant() && y.isConstant();
  if (x.type->isUntyped() && y.type->isUntyped()) {
    for (Operand *part : {&x, &y}) {
      if (isConstant && part->value.isNumber() && part->value.kind() != Constant::Kind::Complex)
        part->type = basic(Kind::UntypedFloat);
      else if (!isConstant && !requireConversion(*part, basic(Kind::Float64)))
        return {};
    }
  }
  if (!matchTypes(x, y))
    return {};
  if (x.type != y.type)
    return badArgument(call, y, "of the same type as the real part");
  if (!x.type->isFloat())
    return badArgument(call, x, "a floating-point number");
  const Kind kind = x.type->isUntyped()   ? Kind::UntypedComplex
                    : x.type->size() == 4 ? Kind::Complex64
                                          : Kind::Complex128;
  return isConstant ? Operand{Mode::Constant, basic(kind), folder.ofComplex(x.value, y.value)}
                    : Operand{Mode::Value, basic(kind)};
}

Operand Checker::checkRealOrImag(const CallExpr &call, Operand x, bool isReal) {
  if (x.type->isUntyped() && x.type->isNumeric() &&
      !convertUntyped(x, basic(x.isConstant() ? Kind::UntypedComplex : Kind::Complex128)))
    return {};
  if (!x.type->isComplex())
    return badArgument(call, x, "a complex number");
  const Kind kind = x.type->isUntyped()   ? Kind::UntypedFloat
                    : x.type->size() == 8 ? Kind::Float32
                                          : Kind::Float64;
  return x.isConstant() ? Operand{Mode::Constant, basic(kind), isReal ? x.value.real() : x.value.imag()}
                        : Operand{Mode::Value, basic(kind)};
}

Operand Checker::checkCopy(const CallExpr &call, const Operand &target, Operand source) {
  const auto *slice = coreAs<Slice>(target.type);
  if (slice == nullptr)
    return badArgument(call, target, "a slice");
  if (coreType(source.type) != slice &&
      !(slice->element->kind() == Kind::Uint8 && isBytesOrString(source.type)))
    return badArgument(call, source, "a slice with the same element type as the destination");
  settleDefault(source);
  return {Mode::Value, basic(Kind::Int)};
}

Operand Checker::checkDelete(const CallExpr &call, const Operand &map, Operand key) {
  TypeRef keyType = nullptr;
  const bool fits = holdsForAll(map.type, [&](TypeRef type) {
    const auto *each = type->as<Map>();
    if (each != nullptr && keyType == nullptr)
      keyType = each->key;
    return each != nullptr && each->key == keyType;
  });
  if (!fits)
    return badArgument(call, map, "a map");
  assign(key, keyType, {"argument to", call.callee});
  return noValue();
}

Operand Checker::checkMake(const CallExpr &call) {
  const TypeRef type = checkValueType(*call.args.front());
  const List<Expr> sizes = call.args.drop_front();
  const TypeRef core = coreType(type);
  if (core == nullptr || !isa<Slice, Map, Chan>(core)) {
    use(sizes);
    return badArgument(call, {Mode::Type, type, {}, call.args.front()}, "a slice, map or channel type");
  }
  if (isa<Slice>(core) ? sizes.empty() : sizes.size() > 1) {
    use(sizes);
    return fail(&call, builtinArgumentCount, sizes.empty() ? "not enough" : "too many", call);
  }
  llvm::SmallVector<int64_t, 2> constants;
  for (Expr *size : sizes)
    if (Operand x = checkValue(*size); checkSize(x, "size") && x.isConstant())
      constants.push_back(x.value.asInt64());
  if (constants.size() == 2 && constants[0] > constants[1])
    report(sizes.front(), swappedSizes);
  return {Mode::Value, type};
}

Operand Checker::checkMinOrMax(const CallExpr &call, Operands &args, Token better) {
  Operand best = args.front();
  for (Operand &arg : args) {
    if (!isOrdered(arg.type))
      return badArgument(call, arg, "of an ordered type");
    if (!matchTypes(best, arg))
      return {};
    if (best.type != arg.type)
      return badArgument(call, arg, "of the same type as the arguments before it");
    if (!best.isConstant() || !arg.isConstant())
      best.mode = Mode::Value;
    else if (Folder::compare(better, arg.value, best.value))
      best = arg;
  }
  if (best.isConstant())
    return best;
  for (const Operand &arg : args)
    settle(*arg.expr, defaultType(best.type));
  return {Mode::Value, defaultType(best.type)};
}

Operand Checker::checkPrint(const CallExpr &call, Operands &args) {
  for (Operand &arg : args)
    if (assign(arg, nullptr, {"argument to", call.callee}) && isa<Array, Struct>(arg.type->underlying()))
      unprintable.push_back(arg);
  return noValue();
}

void Checker::reportUnprintable() {
  for (const Operand &x : unprintable)
    report(x, notPrintable, x);
}

Operand Checker::checkNew(const CallExpr &call) {
  Operand x = checkValueOrType(*call.args.front());
  if (x.mode == Mode::Type)
    rejectConstraint(*x.expr, x.type);
  else if (assign(x, nullptr, {"argument to", call.callee}))
    requireVersion(&call, 26, "new with a value");
  return x.isValid() ? Operand{Mode::Value, context.pointerTo(x.type)} : Operand();
}

} // namespace lowgo::check
