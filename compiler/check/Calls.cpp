// Calls and conversions.
#include "check/Checker.h"
#include "check/Relations.h"
#include "syntax/Characters.h"

namespace lowgo::check {
namespace {

constexpr Error<Operand> notCallable{"not-callable", "{0} is no function, so it has no call"};
constexpr Error<Expr, StringRef> invalidDots{"invalid-dots", "... does not fit this call of {0}: {1}"};
constexpr Error<StringRef, Expr, TypeRef, StringRef> argumentCount{
    "argument-count", "{0} arguments: this gives {2}, and {1} takes {3}"};
constexpr Error<TypeRef> conversionArguments{"conversion-arguments",
                                             "conversion to {0} takes exactly one argument, without ..."};
constexpr Error<Operand, TypeRef, std::string> notConvertible{"not-convertible",
                                                              "no conversion leads from {0} to {1}{2}"};

} // namespace

TypeRef paramTypeAt(const CallExpr &call, const Signature &signature, size_t index) {
  if (signature.variadic && !call.hasDots && index + 1 >= signature.params.size())
    return cast<Slice>(signature.params.back())->element;
  return signature.params[index];
}

Operand Checker::evaluateCall(CallExpr &call) {
  Operand callee = evaluate(*call.callee);
  if (callee.mode == Mode::Builtin)
    return evaluateBuiltin(call, callee.builtin);
  callee = callee.mode == Mode::Type ? rejectGeneric(callee) : requireValue(callee);
  if (callee.mode == Mode::Type)
    return evaluateConversion(call, callee.type);
  const Signature *signature = callee.isValid() ? coreAs<Signature>(callee.type) : nullptr;
  if (signature == nullptr) {
    use(call.args);
    return callee.isValid() ? fail(callee, notCallable, callee) : Operand();
  }

  // Of a package-level variable's value in a trusted package, only the type is wanted.
  if (!isTrusted || env.function != nullptr || callee.generic != nullptr) {
    Operands args = checkValues(call.args);
    const auto isGeneric = [](const Operand &x) { return x.generic != nullptr; };
    bool canPass =
        llvm::all_of(args, std::mem_fn(&Operand::isValid)) && checkArgumentCount(call, *signature, args);
    if (canPass && (isGeneric(callee) || llvm::any_of(args, isGeneric)))
      canPass = inferCall(call, callee, args);
    if (isGeneric(callee))
      return {};
    signature = coreAs<Signature>(callee.type);
    if (canPass)
      passArguments(call, *signature, args);
  }
  sawCallOrReceive = true;
  if (signature->results.empty())
    return noValue();
  return {Mode::Value,
          signature->results.size() == 1 ? signature->results.front() : context.tupleOf(signature->results)};
}

bool Checker::checkArgumentCount(const CallExpr &call, const Signature &signature, const Operands &args) {
  if (call.hasDots && (!signature.variadic || args.size() != call.args.size())) {
    report(&call, invalidDots, *call.callee,
           signature.variadic ? "its argument has several values" : "it is not variadic");
    return false;
  }
  const size_t wanted = signature.params.size();
  if (signature.variadic && !call.hasDots ? args.size() + 1 >= wanted : args.size() == wanted)
    return true;
  TypeVector given;
  for (const Operand &arg : args)
    given.push_back(arg.type);
  const std::string params =
      describe(context.signatureOf(signature.params, {}, signature.variadic), wording());
  const bool isTooMany = args.size() > wanted;
  report(isTooMany ? Place(args[wanted]) : Place(call.rightParen), argumentCount,
         isTooMany ? "too many" : "not enough", *call.callee, context.tupleOf(given),
         StringRef(params).drop_until([](char c) { return c == '('; }));
  return false;
}

void Checker::passArguments(const CallExpr &call, const Signature &signature, Operands &args) {
  for (const auto [index, arg] : llvm::enumerate(args))
    assign(arg, paramTypeAt(call, signature, index), {"argument to", call.callee});
}

Operand Checker::evaluateConversion(CallExpr &call, TypeRef type) {
  if (call.args.size() != 1 || call.hasDots) {
    use(call.args);
    return fail(call.args.size() > 1 ? Place(call.args.back()) : Place(call.rightParen), conversionArguments,
                type);
  }
  rejectConstraint(*call.callee, type);
  Operand x = checkValue(*call.args.front());
  if (!x.isValid())
    return {};
  if (x.isConstant() && holdsConstants(type))
    return convertConstant(x, type);
  if (x.isConstant() && isa<TypeParam>(type))
    return convertToTypeParam(x, type);

  const Operand written = x;
  if (x.type->isUntyped() && !convertUntyped(x, type)) {
    if (!x.isConstant())
      return fail(x, notConvertible, x, type, "");
    settleDefault(x);
  }
  if (!x.isValid())
    return {};
  if (!isConvertible(x.type, type))
    return fail(x, notConvertible, written, type, whyNotAssignable(x.type, type, wording()));
  if (x.type->as<Slice>() != nullptr && isa<Array, Pointer>(type->underlying()))
    requireVersion(x, type->as<Array>() != nullptr ? 20 : 17,
                   "converting a slice to an array or its pointer");
  return {Mode::Value, type};
}

/// `x` is a constant, and the result is none.
Operand Checker::convertToTypeParam(Operand x, TypeRef type) {
  const bool fitsAll = holdsForAll(type, [&](TypeRef term) {
    if (!holdsConstants(term) || (term->isString() && x.type->isInteger()))
      return isConvertible(defaultType(x.type), term);
    return folder.represent(x.value, *term->as<Basic>()).has_value();
  });
  if (!fitsAll)
    return fail(x, notConvertible, x, type, "");
  if (!convertUntyped(x, type))
    settleDefault(x);
  return {Mode::Value, type};
}

Operand Checker::convertConstant(const Operand &x, TypeRef type) {
  if (const std::optional<Constant> value = folder.represent(x.value, *type->as<Basic>()))
    return {Mode::Constant, type, *value};
  if (!x.type->isInteger() || !type->isString())
    return fail(x, notConvertible, x, type, whyNotRepresentable(x, type).str());
  std::string text;
  appendUtf8(text, x.value.fitsInt64() ? x.value.asInt64() : -1);
  return {Mode::Constant, type, Constant::ofString(package.arena.save(text))};
}

} // namespace lowgo::check
