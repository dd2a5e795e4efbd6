// Unary and binary operators.
#include "check/Checker.h"
#include "check/Relations.h"

namespace lowgo::check {
namespace {

constexpr Error<StringRef, Operand> undefinedOperator{"undefined-operator", "{0} does not apply to {1}"};
constexpr Error<> tildeOutsideConstraint{"tilde-outside-constraint",
                                         "~ belongs in constraints; to invert bits, write ^"};
constexpr Error<Operand> notAPointer{"not-a-pointer", "* needs a pointer, and {0} is none"};
constexpr Error<Operand> notAddressable{"not-addressable",
                                        "& needs a variable or a composite literal, and {0} is neither"};
constexpr Error<StringRef, Operand, StringRef> wrongChannel{"wrong-channel", "nothing can {0} {1}: {2}"};
constexpr Error<Expr, Expr, TypeRef, TypeRef> mismatchedTypes{
    "mismatched-types", "both sides need one type, but {0} has {2} and {1} has {3}"};
constexpr Error<> divisionByZero{"division-by-zero", "the divisor is zero"};
constexpr Error<Operand, std::string> incomparable{"incomparable", "== does not apply to {0}: {1}"};
constexpr Error<Operand> invalidShifted{"invalid-shifted", "only an integer can be shifted, and {0} is none"};
constexpr Error<Operand, StringRef> invalidShiftCount{"invalid-shift-count",
                                                      "the count {0} of this shift {1}"};

/// Enough to reach the smallest float64 from 1, which is as far as gc goes.
constexpr uint64_t maxConstantShift = 1074;

bool isDefinedOn(Token op, TypeRef type) {
  switch (op) {
  case Token::Add:
    return holdsForAll(type, [](TypeRef each) { return each->isNumeric() || each->isString(); });
  case Token::Sub:
  case Token::Mul:
  case Token::Div: return isAll(type, &Type::isNumeric);
  case Token::AndAnd:
  case Token::OrOr:
  case Token::Not: return isAll(type, &Type::isBoolean);
  default: return isAll(type, &Type::isInteger);
  }
}

/// Whether the untyped `x` is of a kind that `type` could hold, whatever its value.
bool isOfFittingKind(const Operand &x, TypeRef type) {
  if (x.isNil())
    return hasNil(type) || type->kind() == Kind::UntypedNil;
  return type->isInterface() || holdsForAll(type, [&](TypeRef each) {
           return x.type->isNumeric()  ? each->isNumeric()
                  : x.type->isString() ? each->isString()
                                       : each->isBoolean();
         });
}

std::string whyIncomparable(TypeRef type, const Wording &wording) {
  const TypeRef part = incomparablePart(type);
  if (isa<TypeParam>(type))
    return hasEmptyTypeSet(type) ? "its type set is empty" : "its type set has incomparable types";
  return part == type ? "nil is all that it compares with"
                      : "it contains " + describe(part, wording) + ", which cannot be compared";
}

} // namespace

Operand Checker::evaluateUnary(UnaryExpr &unary) {
  switch (unary.op) {
  case Token::Mul: return evaluateIndirection(unary);
  case Token::And: return evaluateAddress(unary);
  case Token::Arrow: return evaluateReceive(unary);
  case Token::Tilde: use(unary.operand); return fail(&unary, tildeOutsideConstraint);
  default: break;
  }
  Operand x = checkValue(*unary.operand);
  if (!x.isValid())
    return {};
  if (!isDefinedOn(unary.op == Token::Add ? Token::Sub : unary.op, x.type))
    return fail(x, undefinedOperator, spelling(unary.op), x);
  if (!x.isConstant())
    return {Mode::Value, x.type};
  x.value = folder.unary(unary.op, x.value, x.type->isUnsigned() ? x.type->size() * 8 : 0);
  return checkOverflow(x, unary.pos);
}

Operand Checker::evaluateIndirection(UnaryExpr &unary) {
  const Operand x = checkValueOrType(*unary.operand);
  if (!x.isValid())
    return {};
  if (x.mode == Mode::Type) {
    rejectConstraint(*unary.operand, x.type);
    return {Mode::Type, context.pointerTo(x.type)};
  }
  const auto *pointer = coreAs<Pointer>(x.type);
  return pointer != nullptr ? Operand{Mode::Variable, pointer->element} : fail(x, notAPointer, x);
}

Operand Checker::evaluateAddress(UnaryExpr &unary) {
  const Operand x = checkValue(*unary.operand);
  if (!x.isValid())
    return {};
  if (x.mode != Mode::Variable && !isa<CompositeLit>(unparen(unary.operand)))
    return fail(x, notAddressable, x);
  return {Mode::Value, context.pointerTo(x.type)};
}

Operand Checker::evaluateReceive(UnaryExpr &unary) {
  const Chan *chan = channelOf(checkValue(*unary.operand), ChanDir::Receive, "receive from");
  sawCallOrReceive = true;
  return chan != nullptr ? Operand{Mode::CommaOk, chan->element} : Operand();
}

/// The type of `x` if that is a channel that allows `direction`. Otherwise it reports an error.
const Chan *Checker::channelOf(const Operand &x, ChanDir direction, StringRef action) {
  if (!x.isValid())
    return nullptr;
  const auto *chan = coreAs<Chan>(x.type);
  if (chan == nullptr)
    report(x, wrongChannel, action, x, "it is not a channel");
  else if (chan->direction != ChanDir::Both && chan->direction != direction)
    report(x, wrongChannel, action, x,
           chan->canSend() ? "it only allows sending" : "it only allows receiving");
  else
    return chan;
  return nullptr;
}

Operand Checker::applyBinary(Token op, Operand x, Operand y, Pos pos) {
  if (!x.isValid() || !y.isValid())
    return {};
  if (isShift(op))
    return applyShift(op, x, y, pos);
  if (!matchTypes(x, y))
    return {};
  if (isComparison(op))
    return applyComparison(op, x, y);
  if (x.type != y.type)
    return fail(x, mismatchedTypes, *x.expr, *y.expr, x.type, y.type);
  if (!isDefinedOn(op, x.type))
    return fail(x, undefinedOperator, spelling(op), x);
  if ((op == Token::Div || op == Token::Rem) && y.isConstant() && y.value.isZero() &&
      (x.isConstant() || isAll(x.type, &Type::isInteger)))
    return fail(y, divisionByZero);
  if (!x.isConstant() || !y.isConstant())
    return {Mode::Value, x.type};
  x.value = op == Token::Div && x.type->isInteger() ? folder.quotient(x.value, y.value)
                                                    : folder.binary(op, x.value, y.value);
  return checkOverflow(x, pos);
}

/// Converts an untyped operand to the other's type. Two typed operands are left as they are.
bool Checker::matchTypes(Operand &x, Operand &y) {
  if (x.type == y.type)
    return true;
  if ((x.type->isUntyped() && !isOfFittingKind(x, y.type) && !y.type->isUntyped()) ||
      (y.type->isUntyped() && !isOfFittingKind(y, x.type))) {
    report(x, mismatchedTypes, *x.expr, *y.expr, x.type, y.type);
    return false;
  }
  const TypeRef left = x.type;
  return requireConversion(x, y.type) && requireConversion(y, left);
}

/// In a switch, errors are reported at the `caseValue`.
Operand Checker::applyComparison(Token op, Operand x, Operand y, const Expr *caseValue) {
  const auto blame = [&](const Operand &side) { return caseValue != nullptr ? caseValue : side.expr; };
  if (!isAssignable(x.type, y.type) && !isAssignable(y.type, x.type))
    return fail(blame(y), mismatchedTypes, *x.expr, *y.expr, x.type, y.type);
  const bool isEquality = op == Token::Equal || op == Token::NotEqual;
  for (const Operand *side : {&x, &y}) {
    if (isEquality ? side->isNil() : !isOrdered(side->type))
      return fail(blame(*side), undefinedOperator, spelling(op), *side);
    if (isEquality && !x.expr->isNil && !y.expr->isNil &&
        (!comparable(side->type) || hasEmptyTypeSet(side->type)))
      return fail(blame(*side), incomparable, *side, whyIncomparable(side->type, wording()));
  }
  if (x.isConstant() && y.isConstant())
    return {Mode::Constant, basic(Kind::UntypedBool),
            Constant::ofBool(Folder::compare(op, x.value, y.value))};
  settleDefault(x);
  settleDefault(y);
  return {Mode::Value, basic(Kind::UntypedBool)};
}

Operand Checker::applyShift(Token op, Operand x, Operand y, Pos pos) {
  // An untyped operand that is itself a shift is checked when its type is settled.
  const bool mayBeWhole =
      x.type->isUntyped() && (x.isConstant() ? x.value.kind() == Constant::Kind::Int : x.type->isNumeric());
  if (!mayBeWhole && !isAll(x.type, &Type::isInteger))
    return fail(x, invalidShifted, x);
  if (!checkShiftCount(y))
    return {};
  if (!x.isConstant() || !y.isConstant())
    return {Mode::Value, x.type};
  if (y.value.asUint64() > maxConstantShift)
    return fail(y, invalidShiftCount, y, "is too large for a constant shift");
  if (!x.type->isInteger())
    x.type = basic(Kind::UntypedInt);
  x.value = folder.shift(op, x.value, y.value.asUint64());
  return checkOverflow(x, pos);
}

bool Checker::checkShiftCount(Operand &count) {
  if (count.isConstant() && count.value.kind() == Constant::Kind::Int && count.value.sign() < 0) {
    report(count, invalidShiftCount, count, "is negative");
    return false;
  }
  // gc takes a whole constant of any numeric type.
  if (count.isConstant() && count.value.kind() == Constant::Kind::Int && !count.type->isInteger())
    count.expr->type = count.type = basic(Kind::UntypedInt);
  if (count.type->isUntyped())
    return requireConversion(count, basic(Kind::Uint));
  if (!isAll(count.type, &Type::isInteger)) {
    report(count, invalidShiftCount, count, "must be an integer");
    return false;
  }
  return count.isConstant() || isAll(count.type, &Type::isUnsigned) ||
         requireVersion(count, 13, "a signed shift count");
}

} // namespace lowgo::check
