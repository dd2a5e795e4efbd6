// Conversions, implicit and explicit, and type assertions.
#include "lower/BodyLowerer.h"

namespace lowgo::lower {

/// `value` as it is after assignment to a variable of `type`.
Expr *BodyLowerer::assignable(Expr *value, const Type *type) {
  const Type *from = value->type;
  if (from->kind() == types::Kind::UntypedNil)
    return build.zero(type);
  if (!type->isInterface() || from->underlying() == type->underlying())
    return build.convert(value, type);
  if (from->isInterface()) {
    package.needDescriptor(type);
    return build.make(Op::Reinterface, type, value);
  }
  package.needTab(from, type);
  return build.make(Op::Box, type, value);
}

Expr *BodyLowerer::lowerAs(const syntax::Expr &expr, const Type *type) {
  Expr *value = lowerExpr(expr);
  return assignable(order::earlyIf(order::isEarlyInConversion({expr, *value}, type), build, value), type);
}

Expr *BodyLowerer::lowerConversion(const syntax::Expr &operand, const Type *type) {
  if (operand.constant != nullptr && type->isNumeric() && !operand.type->hasTypeParams() &&
      (operand.type->isUntyped() || type->isComplex()))
    return lowerConstant(*operand.constant, type);
  if (type->isInterface())
    return lowerAs(operand, type);
  Expr *value = lowerExpr(operand);
  const Type *from = value->type;
  if (from->isUntyped())
    return assignable(value, type);
  if (from->isString() != type->isString()) {
    Expr *transcoded = build.make(Op::Transcode, type, value);
    return order::isEarlyTranscoding(type) ? build.inOrder(transcoded) : transcoded;
  }
  if (from->as<types::Slice>() != nullptr && type->as<types::Pointer>() != nullptr)
    return build.make(Op::ArrayOf, type, value);
  if (from->as<types::Slice>() != nullptr && type->as<types::Array>() != nullptr)
    return build.deref(build.make(Op::ArrayOf, build.types.pointerTo(type), value), /*checked=*/false);
  return build.convert(value, type);
}

std::pair<Expr *, Expr *> BodyLowerer::testType(Expr *interface, const Type *type) {
  package.needDescriptor(type);
  if (type->isInterface()) {
    Expr *converted = build.temporary(build.make(Op::Reinterface, type, interface));
    return {build.isNonZero(build.field(converted, ir::Tab)), converted};
  }
  Expr *held = build.make(Op::DynamicType, build.rawPointer(), interface);
  return {build.compare(Op::Equal, held, build.descriptor(type)), build.make(Op::Unbox, type, interface)};
}

Expr *BodyLowerer::lower(const syntax::AssertExpr &assertion) {
  Expr *interface = lowerExpr(*assertion.operand);
  const Type *type = typeOf(*assertion.typeExpr);
  Expr *checked = order::isEarlyAssertion(assertion, type)
                      ? asserted(interface, type)
                      : build.whenUsed(type->isInterface() ? type : interface->type,
                                       [this, interface, type] { return asserted(interface, type); });
  return type->isInterface() ? checked : build.make(Op::Unbox, type, checked);
}

/// Panics unless `interface` holds a `type`. Gives it as that type if that is an interface, or else as it is.
Expr *BodyLowerer::asserted(Expr *interface, const Type *type) {
  interface = build.stable(interface);
  const auto [holds, value] = testType(interface, type);
  package.needDescriptor(interface->type);
  build.ifThen(build.negation(holds), [&] {
    build.run(rt::panicdottype, build.make(Op::DynamicType, build.rawPointer(), interface),
              build.descriptor(type), build.descriptor(interface->type));
  });
  return type->isInterface() ? value : interface;
}

BodyLowerer::Values BodyLowerer::lowerAssertionOk(const syntax::AssertExpr &assertion) {
  const Type *type = typeOf(*assertion.typeExpr);
  const auto [holds, value] = testType(build.stable(lowerExpr(*assertion.operand)), type);
  Expr *ok = build.temporary(holds);
  Expr *result = build.declare("t", type);
  build.ifThen(ok, [&] { build.assign(result, value); });
  return {result, ok};
}

} // namespace lowgo::lower
