// The functions of package unsafe.
#include "check/Checker.h"

namespace lowgo::check {
namespace {

using Id = syntax::Builtin;

constexpr Error<Operand> tooLargeToMeasure{"too-large-to-measure", "{0} is larger than the address space"};

} // namespace

Operand Checker::applyUnsafeBuiltin(const CallExpr &call, Id id, Operands &args) {
  const Use use{"argument to", call.callee};
  const TypeRef bytePointer = context.pointerTo(basic(Kind::Uint8));
  const auto valueIf = [](bool isValid, TypeRef type) {
    return isValid ? Operand{Mode::Value, type} : Operand();
  };
  switch (id) {
  case Id::Alignof:
  case Id::Sizeof: return checkSizeOrAlign(call, args[0], id == Id::Sizeof);
  case Id::Offsetof: return checkOffsetof(call);
  case Id::Add:
    return valueIf(assign(args[0], basic(Kind::UnsafePointer), use) && checkSize(args[1], "offset", true),
                   basic(Kind::UnsafePointer));
  case Id::Slice:
    if (const auto *pointer = coreAs<Pointer>(args[0].type))
      return valueIf(checkSize(args[1], "length"), context.sliceOf(pointer->element));
    return badArgument(call, args[0], "a pointer");
  case Id::SliceData:
    if (const auto *slice = coreAs<Slice>(args[0].type))
      return {Mode::Value, context.pointerTo(slice->element)};
    return badArgument(call, args[0], "a slice");
  case Id::String:
    return valueIf(assign(args[0], bytePointer, use) && checkSize(args[1], "length"), basic(Kind::String));
  default: return valueIf(assign(args[0], basic(Kind::String), use), bytePointer);
  }
}

/// `value`, which measures `x`, is constant unless the layout of `type` depends on a type parameter.
Operand Checker::measure(const Operand &x, TypeRef type, llvm::function_ref<uint64_t()> value) {
  llvm::SmallDenseSet<TypeRef, 8> contents;
  if (!completeContents(type, contents))
    return {};
  if (llvm::any_of(contents, llvm::IsaPred<TypeParam>))
    return {Mode::Value, basic(Kind::Uintptr)};
  if (value() >= Layout::tooLarge)
    return fail(x, tooLargeToMeasure, x);
  return {Mode::Constant, basic(Kind::Uintptr), folder.ofUint(value())};
}

Operand Checker::checkSizeOrAlign(const CallExpr &call, Operand x, bool isSize) {
  if (!assign(x, nullptr, {"argument to", call.callee}))
    return {};
  return measure(x, x.type, [&] { return isSize ? x.type->size() : x.type->align(); });
}

Operand Checker::checkOffsetof(const CallExpr &call) {
  const Operand x = checkValue(*call.args.front());
  if (!x.isValid())
    return {};
  const auto *selector = dyn_cast<SelectorExpr>(unparen(x.expr));
  if (selector == nullptr || selector->selection != Selection::Field)
    return badArgument(call, x, "a field of a struct");
  const auto *pointer = selector->operand->type->as<Pointer>();
  const TypeRef base = pointer != nullptr ? pointer->element : selector->operand->type;
  llvm::SmallVector<std::pair<const Struct *, unsigned>> steps;
  TypeRef holder = base;
  for (const unsigned index :
       llvm::concat<const unsigned>(selector->member->path, llvm::ArrayRef(selector->member->index))) {
    const auto *record = holder->as<Struct>();
    if (record == nullptr)
      return badArgument(call, x, "reached without following an embedded pointer");
    steps.emplace_back(record, index);
    holder = record->fields[index].type;
  }
  return measure(x, base, [&] {
    uint64_t offset = 0;
    for (const auto &[record, index] : steps)
      offset += record->offsetOf(index);
    return offset;
  });
}

} // namespace lowgo::check
