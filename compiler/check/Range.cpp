// Range loops.
#include "check/Checker.h"

namespace lowgo::check {
namespace {

constexpr Error<Operand, StringRef> notRangeable{"not-rangeable", "range has no way to step through {0}{1}"};
constexpr Error<Operand, StringRef> tooManyRangeVariables{"too-many-range-variables",
                                                          "a range over {0} gives {1}"};
constexpr Error<Expr> nonNameInRange{"non-name-in-range",
                                     "cannot declare {0} in a range clause: it is not a name"};
constexpr Error<TypeRef> nonIntegerCounter{"non-integer-counter", "cannot count with a variable of type {0}"};

/// The signature of `yield`, if `function` is an iterator.
const Signature *yieldOf(const Signature &function) {
  const auto *yield = function.params.size() == 1 && function.results.empty()
                          ? coreAs<Signature>(function.params[0])
                          : nullptr;
  const bool fits = yield != nullptr && yield->params.size() <= 2 && yield->results.size() == 1 &&
                    yield->results[0]->kind() == Kind::Bool;
  return fits ? yield : nullptr;
}

} // namespace

/// The types of the values of each iteration.
std::optional<TypeVector> Checker::iterationTypes(const Operand &x) {
  const TypeRef core = coreType(x.type);
  StringRef why;
  if (core == nullptr) {
    why = ": the types in its type set differ";
  } else if (core->isString()) {
    env.spellings |= SpeltRune;
    return TypeVector{basic(Kind::Int), basic(Kind::Int32)};
  } else if (core->isInteger()) {
    requireVersion(x, 22, "range over an integer");
    return TypeVector{x.type};
  } else if (const Array *array = arrayOrPointee(core)) {
    return TypeVector{basic(Kind::Int), array->element};
  } else if (const auto *slice = dyn_cast<Slice>(core)) {
    return TypeVector{basic(Kind::Int), slice->element};
  } else if (const auto *map = dyn_cast<Map>(core)) {
    return TypeVector{map->key, map->element};
  } else if (isa<Chan>(core)) {
    const Chan *chan = channelOf(x, ChanDir::Receive, "range over");
    return chan != nullptr ? std::optional(TypeVector{chan->element}) : std::nullopt;
  } else if (const auto *function = dyn_cast<Signature>(core)) {
    requireVersion(x, 23, "range over a function");
    if (const Signature *yield = yieldOf(*function))
      return TypeVector(yield->params);
    why = ": an iterator takes one function, which gets up to two values and returns a bool";
  }
  report(x, notRangeable, x, why);
  return std::nullopt;
}

/// `value` is what each iteration gives to `target`, and `x` is what the loop ranges over.
void Checker::checkRangeTarget(const RangeStmt &loop, Expr &target, Operand value, Operand &x) {
  const Use use{"range clause"};
  const TypeRef type = loop.defines ? nullptr : checkTarget(target);
  // An untyped count takes the type of the variable.
  if (value.isValid() && value.type->isUntyped()) {
    if (assign(x, type, use) && !isAll(x.type, &Type::isInteger))
      report(&target, nonIntegerCounter, x.type);
    value = x;
  }
  if (!loop.defines) {
    assign(value, type, use);
  } else if (auto *name = dyn_cast<Name>(&target)) {
    initVar(*newLocalVar(*name, nullptr), value, use);
    name->type = name->object->type;
    declareLocal(*name->object);
  } else {
    report(&target, nonNameInRange, target);
  }
}

void Checker::checkRange(RangeStmt &loop) {
  Operand x = checkValue(*loop.operand);
  const std::optional<TypeVector> yielded = x.isValid() ? iterationTypes(x) : std::nullopt;
  if (yielded && loop.targets.size() > yielded->size())
    report(loop.targets[yielded->size()], tooManyRangeVariables, x,
           std::array{"no values", "one value at a time", "two values at a time"}[yielded->size()]);

  const Scopes::Block block(scopes);
  for (const auto [index, target] : llvm::enumerate(loop.targets)) {
    Operand value;
    if (yielded && index < yielded->size())
      value = {Mode::Value, (*yielded)[index], {}, target};
    checkRangeTarget(loop, *target, value, x);
  }
  if (yielded)
    settleDefault(x);
  checkLoopBody(loop, *loop.body);
}

} // namespace lowgo::check
