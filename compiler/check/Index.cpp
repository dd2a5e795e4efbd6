// Index and slice expressions.
#include "check/Checker.h"

namespace lowgo::check {
namespace {

constexpr Error<Operand> notIndexable{"not-indexable", "{0} has no elements to index"};
constexpr Error<> severalIndices{"several-indices",
                                 "an element is chosen by one index, and this has several"};
constexpr Error<Operand, StringRef> notSliceable{"not-sliceable", "no slice can be taken of {0}{1}"};
constexpr Error<StringRef, Operand, StringRef> invalidIndex{"invalid-index", "the {0} {1} {2}"};
constexpr Error<int64_t, uint64_t> indexOutOfRange{"index-out-of-range",
                                                   "the index is {0}, and must be below {1}"};
constexpr Error<int64_t, int64_t> invertedBounds{"inverted-bounds",
                                                 "the bound {0} is less than the {1} before it"};

/// What indexing gives for one type, or for all in a type set.
struct Element {
  TypeRef type = nullptr;
  TypeRef key = nullptr; ///< Of a map.
  Mode mode = Mode::Variable;
  std::optional<uint64_t> length;
};

Element elementOf(TypeRef type, const Operand &x) {
  if (type->isString())
    return {type->context().basic(Kind::Uint8), nullptr, Mode::Value,
            x.isConstant() ? std::optional(x.value.asString().size()) : std::nullopt};
  if (const auto *slice = type->as<Slice>())
    return {slice->element};
  if (const auto *map = type->as<Map>())
    return {map->element, map->key, Mode::MapIndex};
  const Array *array = arrayOrPointee(type);
  if (array == nullptr)
    return {};
  const bool isVariable = type->as<Pointer>() != nullptr || x.mode == Mode::Variable;
  return {array->element, nullptr, isVariable ? Mode::Variable : Mode::Value, array->length};
}

std::optional<Element> commonElementOf(const Operand &x) {
  std::optional<Element> common;
  const bool agree = holdsForAll(x.type, [&](TypeRef type) {
    const Element element = elementOf(type, x);
    if (!common)
      common = element;
    if (element.mode == Mode::Value)
      common->mode = Mode::Value;
    if (element.length)
      common->length = std::min(*element.length, common->length.value_or(UINT64_MAX));
    return element.type != nullptr && element.type == common->type && element.key == common->key;
  });
  return agree ? common : std::nullopt;
}

} // namespace

Operand Checker::evaluateIndex(IndexExpr &expr) {
  const Operand x = evaluate(*expr.operand);
  if (x.mode == Mode::Type)
    return instantiateType(expr, x);
  if (x.generic != nullptr && !isa<IndexExpr>(expr.operand))
    return applyTypeArgs(expr, x);
  return evaluateElement(expr, rejectGeneric(requireValue(x)));
}

Operand Checker::evaluateElement(IndexExpr &expr, Operand x) {
  const std::optional<Element> element = x.isValid() ? commonElementOf(x) : std::nullopt;
  if (!element) {
    use(expr.indices);
    return x.isValid() ? fail(expr.pos, notIndexable, x) : Operand();
  }
  if (x.type->isString())
    env.spellings |= SpeltByte;
  settleDefault(x);
  if (expr.indices.size() > 1) {
    report(expr.indices[1], severalIndices);
    use(expr.indices.drop_front());
  }
  if (element->key != nullptr)
    checkElement(*expr.indices.front(), element->key, {"map index"});
  else
    checkIndex(*expr.indices.front(), element->length);
  return {element->mode, element->type};
}

Operand Checker::evaluateSlice(SliceExpr &expr) {
  Operand x = checkValue(*expr.operand);
  const std::array bounds{expr.low, expr.high, expr.max};
  const auto refuse = [&](StringRef why) {
    use(bounds);
    return x.isValid() ? fail(x, notSliceable, x, why) : Operand();
  };
  if (!x.isValid())
    return refuse("");
  TypeRef core = coreType(x.type);
  if (core == nullptr && isBytesOrString(x.type))
    core = basic(Kind::String);
  const Element element = core != nullptr ? elementOf(core, x) : Element();
  if (element.type == nullptr || element.key != nullptr)
    return refuse("");
  if (core->isString() && expr.max != nullptr)
    return refuse(": a string has no capacity for a third index");
  if (isa<Array>(core) && x.mode != Mode::Variable)
    return refuse(": it is not addressable");
  settleDefault(x);

  int64_t previous = 0;
  bool isOrderly = true;
  for (Expr *bound : bounds) {
    const auto limit = element.length ? std::optional(*element.length + 1) : std::nullopt;
    const std::optional<int64_t> value = bound != nullptr ? checkIndex(*bound, limit) : std::nullopt;
    if (value && *value < previous && std::exchange(isOrderly, false))
      report(bound, invertedBounds, *value, previous);
    previous = value.value_or(previous);
  }
  return {Mode::Value, isa<Array, Pointer>(core) ? context.sliceOf(element.type) : x.type};
}

/// Returns the index if it is a valid constant. It must be less than `limit`.
std::optional<int64_t> Checker::checkIndex(Expr &expr, std::optional<uint64_t> limit) {
  Operand x = checkValue(expr);
  if (!checkSize(x, "index") || !x.isConstant())
    return std::nullopt;
  if (limit && x.value.asUint64() >= *limit) {
    report(x, indexOutOfRange, x.value.asInt64(), *limit);
    return std::nullopt;
  }
  return x.value.asInt64();
}

/// Checks an index, a length or an offset: any integer, and if constant, one that an int can hold.
bool Checker::checkSize(Operand &x, StringRef what, bool mayBeNegative) {
  if (!x.isValid() || !requireConversion(x, basic(Kind::Int)))
    return false;
  if (!isAll(x.type, &Type::isInteger))
    report(x, invalidIndex, what, x, "must be an integer");
  else if (x.isConstant() && x.value.sign() < 0 && !mayBeNegative)
    report(x, invalidIndex, what, x, "is negative");
  else if (x.isConstant() && !x.value.fitsInt64())
    report(x, invalidIndex, what, x, "does not fit in an int");
  else
    return true;
  return false;
}

} // namespace lowgo::check
