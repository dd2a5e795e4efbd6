// Giving untyped values their types.
//
// An untyped expression that is not constant, such as `1<<n + 2` or `a < b && ok`, has operands whose type
// depends on where the whole is used. So nodes are first recorded as untyped, and settle() goes down from the
// top, once, when the type is known.
#include "check/Checker.h"

namespace lowgo::check {
namespace {

constexpr Error<Operand, TypeRef, StringRef> notRepresentable{"not-representable",
                                                              "{0} is no value of {1}{2}"};
constexpr Error<Constant, TypeRef> constantOverflows{"constant-overflows", "{0} does not fit in {1}"};
constexpr Error<StringRef> constantTooLarge{"constant-too-large",
                                            "constant overflow: it is beyond the limit of {0}"};
constexpr Error<Expr, TypeRef> shiftOfNonInteger{
    "shift-of-non-integer", "only an integer can be shifted, and {0} gets the type {1} here"};

} // namespace

StringRef whyNotRepresentable(const Operand &x, TypeRef type) {
  if (!x.isConstant() || !x.value.isNumber() || !type->isNumeric())
    return "";
  const bool losesFraction = type->isInteger() && x.value.kind() != Constant::Kind::Int;
  return losesFraction || (type->isFloat() && x.value.kind() == Constant::Kind::Complex) ? " (truncated)"
                                                                                         : " (overflows)";
}

/// The type that the untyped `x` gets where a `target` is wanted, or null if it cannot be used there.
TypeRef Checker::implicitType(const Operand &x, TypeRef target) {
  if (target->isUntyped())
    return widerUntyped(x.type, target);
  if (x.isNil())
    return hasNil(target) ? target : nullptr;
  if (target->isInterface())
    return defaultType(x.type);
  const bool fits = holdsForAll(target, [&](TypeRef each) {
    const auto *type = each->as<Basic>();
    if (type == nullptr || x.isConstant())
      return type != nullptr && folder.represent(x.value, *type).has_value();
    return x.type->isBoolean() ? type->isBoolean() : type->isNumeric();
  });
  return fits ? target : nullptr;
}

/// Converts `x` if it is untyped. If it cannot be, this only returns false.
bool Checker::convertUntyped(Operand &x, TypeRef target) {
  if (!x.type->isUntyped())
    return true;
  const TypeRef type = implicitType(x, target);
  if (type == nullptr)
    return false;
  if (const auto *plain = type->as<Basic>(); plain != nullptr && x.isConstant()) {
    const std::optional<Constant> value = folder.represent(x.value, *plain);
    if (!value)
      return false;
    x.value = *value;
  }
  x.type = type;
  if (!type->isUntyped())
    settle(*x.expr, type);

  return true;
}

void Checker::settle(Expr &expr, TypeRef type) {
  if (expr.type == nullptr || !expr.type->isUntyped())
    return;
  const Operand before{Mode::Constant, expr.type, expr.constant != nullptr ? *expr.constant : Constant(),
                       &expr};
  expr.type = type;
  if (auto *paren = dyn_cast<ParenExpr>(&expr)) {
    settle(*paren->inner, type);
    expr.constant = paren->inner->constant;
  } else if (expr.constant != nullptr) {
    const auto *plain = type->as<Basic>();
    if (const std::optional<Constant> value =
            plain != nullptr ? folder.represent(before.value, *plain) : before.value)
      *const_cast<Constant *>(expr.constant) = *value;
    else
      report(&expr, notRepresentable, before, type, whyNotRepresentable(before, type));
  } else if (auto *unary = dyn_cast<UnaryExpr>(&expr)) {
    settle(*unary->operand, type);
  } else if (auto *binary = dyn_cast<BinaryExpr>(&expr); binary != nullptr && !isComparison(binary->op)) {
    if (isShift(binary->op) && !isAll(type, &Type::isInteger))
      return void(report(binary, shiftOfNonInteger, *binary->left, type));
    settle(*binary->left, type);
    if (!isShift(binary->op))
      settle(*binary->right, type);
  }
}

/// Gives `x` its default type if it is untyped, and not nil.
void Checker::settleDefault(Operand &x) {
  if (x.isValid() && !x.isNil())
    requireConversion(x, defaultType(x.type));
}

/// As convertUntyped, but reports a failure and makes `x` invalid.
bool Checker::requireConversion(Operand &x, TypeRef target) {
  if (convertUntyped(x, target))
    return true;
  report(x, notRepresentable, x, target, whyNotRepresentable(x, target));
  x.mode = Mode::Invalid;
  return false;
}

/// Rounds the result of a constant operation to its type, and checks the limits.
Operand Checker::checkOverflow(Operand x, Pos pos) {
  if (!x.value.isKnown())
    return fail(pos, constantTooLarge,
                x.type->isString() ? "256 MB for a string" : "a 32-bit binary exponent");
  if (x.type->isUntyped()) {
    const bool isTooWide = x.type->isInteger() && !x.value.fitsInt64() &&
                           (x.value.kind() != Constant::Kind::Int || x.value.bitLength() > maxIntegerBits);
    return isTooWide ? fail(pos, constantTooLarge, "512 bits for an integer") : x;
  }
  const std::optional<Constant> value = folder.represent(x.value, *x.type->as<Basic>());
  if (!value)
    return fail(pos, constantOverflows, x.value, x.type);
  x.value = *value;
  return x;
}

} // namespace lowgo::check
