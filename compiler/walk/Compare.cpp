// Equality of values that are more than one scalar.
#include "ir/Traverse.h"
#include "walk/Rewrites.h"

namespace lowgo::walk {

namespace {

/// Up to this size a value is copied and compared part by part, which keeps it in registers.
constexpr std::uint64_t smallBytes = 32;
/// Above this size, equality that is more than comparing bytes is a call.
constexpr std::uint64_t maxInLineBytes = 128;

/// `value` in a form whose parts can be read many times.
Expr *settle(Builder &build, Expr *value) {
  if (value->type->size() > smallBytes && ir::isPlace(*value))
    return build.deref(build.temporary(build.addressOf(value)), /*checked=*/false);
  return value->op == Op::String ? value : build.temporary(value);
}

Expr *equalBytes(Builder &build, Expr *left, Expr *right, Expr *size) {
  return build.intrinsic(ir::Intrinsic::memequal, build.boolType(), {left, right, size});
}

Expr *equalStrings(Builder &build, Expr *left, Expr *right) {
  Expr *length = build.field(left->op == Op::String ? left : right, ir::Len);
  return build.binary(Op::AndAlso,
                      build.compare(Op::Equal, build.field(left, ir::Len), build.field(right, ir::Len)),
                      equalBytes(build, build.field(left, ir::Data), build.field(right, ir::Data), length));
}

Expr *equalInterfaces(Builder &build, Expr *left, Expr *right) {
  Expr *type = build.stable(dynamicTypeOf(build, left));
  return build.binary(
      Op::AndAlso, build.compare(Op::Equal, type, dynamicTypeOf(build, right)),
      build.call(rt::efaceeq, type, build.field(left, ir::Held), build.field(right, ir::Held)));
}

/// Stops at the first difference, since a later part may panic. If none can, the cheap tests come first.
Expr *equalComponents(Builder &build, Expr *left, Expr *right) {
  Expr *result = nullptr;
  const auto require = [&](Expr *leftPart, Expr *rightPart) {
    const auto equal = [&] { return walkEqual(build, leftPart, rightPart); };
    result = result == nullptr ? equal() : build.shortCircuit(Op::AndAlso, result, equal);
  };
  const bool mayPanic = ir::hasPart(left->type, [](const Type *part) { return part->isInterface(); });
  llvm::SmallVector<std::pair<Expr *, Expr *>> costly;
  for (size_t index = 0; index < ir::componentCount(left->type); ++index) {
    if (ir::componentOf(left->type, index).name == "_")
      continue;
    Expr *leftPart = build.field(left, index);
    Expr *rightPart = build.field(right, index);
    if (mayPanic || ir::isScalar(leftPart->type)) {
      require(leftPart, rightPart);
      continue;
    }
    if (leftPart->type->isString())
      require(build.field(leftPart, ir::Len), build.field(rightPart, ir::Len));
    costly.emplace_back(leftPart, rightPart);
  }
  for (const auto &[leftPart, rightPart] : costly)
    require(leftPart, rightPart);
  return result != nullptr ? result : build.boolean(true);
}

Expr *equalElements(Builder &build, Expr *left, Expr *right) {
  Expr *result = build.declare("equal", build.boolType(), build.boolean(true));
  build.countTo(build.integer(left->type->as<types::Array>()->length), [&](Expr *index, ir::Label *loop) {
    build.assign(result, walkEqual(build, build.index(left, index, false), build.index(right, index, false)));
    build.breakUnless(result, loop);
  });
  return result;
}

} // namespace

Expr *equalInLine(Builder &build, Expr *left, Expr *right) {
  const Type *type = left->type;
  if (ir::isScalar(type))
    return build.compare(Op::Equal, left, right);
  left = settle(build, left);
  right = settle(build, right);
  const bool isArray = type->as<types::Array>() != nullptr;
  if (ir::isRegularMemory(type) && (isArray || type->size() > smallBytes))
    return equalBytes(build, build.addressOf(left), build.addressOf(right), sizeOf(build, type));
  if (type->isString())
    return equalStrings(build, left, right);
  if (type->isInterface())
    return equalInterfaces(build, left, right);
  return isArray ? equalElements(build, left, right) : equalComponents(build, left, right);
}

Expr *walkEqual(Builder &build, Expr *left, Expr *right) {
  const Type *type = left->type;
  if (type->size() <= maxInLineBytes || ir::isRegularMemory(type))
    return equalInLine(build, left, right);
  return build.call(*equalFunctionFor(build.module, type),
                    {build.addressOf(settle(build, left)), build.addressOf(settle(build, right))});
}

} // namespace lowgo::walk
