// Composite literals.
#include "check/Checker.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/StringMap.h>

namespace lowgo::check {
namespace {

constexpr Error<> missingLiteralType{"missing-literal-type",
                                     "nothing tells this literal's type; write it before the {"};
constexpr Error<TypeRef> invalidLiteralType{"invalid-literal-type",
                                            "a literal needs a struct, array, slice or map, and {0} is none"};
constexpr Error<> mixedFields{"mixed-fields", "name the fields of all values in this literal, or of none"};
constexpr Error<StringRef, TypeRef> fieldCount{"field-count",
                                               "this literal has too {0} values for the fields of {1}"};
constexpr Error<StringRef, TypeRef> unexportedField{"unexported-field",
                                                    "only the package of {1} can give its field {0} a value"};
constexpr Error<Expr, TypeRef> unknownField{"unknown-field", "{1} has no field {0}"};
constexpr Error<StringRef> duplicateField{"duplicate-field", "this literal gives the field {0} twice"};
constexpr Error<Expr> keyNotConstant{"key-not-constant", "index {0} must be an integer constant"};
constexpr Error<uint64_t> duplicateIndex{"duplicate-index", "this literal gives the element {0} twice"};
constexpr Error<uint64_t> tooManyElements{"too-many-elements",
                                          "too many elements for an array of length {0}"};
constexpr Error<> missingKey{"missing-key", "each element of a map needs a key and a colon"};
constexpr Error<Constant> duplicateMapKey{"duplicate-map-key", "this literal gives the key {0} twice"};
constexpr Note<> earlierKey{"earlier key"};

} // namespace

std::string duplicateKey(const Operand &x) { return std::to_string(x.type->id()) + x.value.exactKey(); }

Operand Checker::evaluateCompositeLit(CompositeLit &literal, TypeRef hint) {
  auto *open = dyn_cast_if_present<ArrayType>(literal.typeExpr);
  if (open != nullptr && open->length == nullptr) {
    const TypeRef element = checkValueType(*open->element);
    const TypeRef type = context.arrayOf(element, checkIndexedElements(literal, element, std::nullopt));
    record({Mode::Type, type, {}, open});
    sizedTypes.push_back(open);
    return {Mode::Value, type};
  }

  TypeRef type = literal.typeExpr != nullptr ? checkType(*literal.typeExpr) : hint;
  if (type == nullptr) {
    report(&literal, missingLiteralType);
    type = context.invalid();
  }
  if (literal.skipped)
    return {Mode::Value, type};
  const auto *pointer = literal.typeExpr == nullptr ? coreAs<Pointer>(type) : nullptr;
  literal.elidedAddress = pointer != nullptr;
  const TypeRef base = pointer != nullptr ? pointer->element : type;
  noteSpellingsOfValue(base);
  if (const auto *record = coreAs<Struct>(base)) {
    checkStructElements(literal, base, *record);
  } else if (const auto *array = coreAs<Array>(base)) {
    checkIndexedElements(literal, array->element, array->length);
  } else if (const auto *slice = coreAs<Slice>(base)) {
    checkIndexedElements(literal, slice->element, std::nullopt);
  } else if (const auto *map = coreAs<Map>(base)) {
    checkMapElements(literal, *map);
  } else {
    use(literal.elements);
    return base->underlyingKind() == Kind::Invalid ? Operand() : fail(&literal, invalidLiteralType, type);
  }
  return {Mode::Value, type};
}

/// Checks a value that is assigned to `type`, which is also that of a literal without one.
Operand Checker::checkElement(Expr &expr, TypeRef type, Use use) {
  Operand x = requireValue(evaluate(expr, type));
  assign(x, type, use);
  return x;
}

void Checker::checkStructElements(const CompositeLit &literal, TypeRef type, const Struct &record) {
  if (literal.elements.empty() || isa<KeyValue>(literal.elements.front()))
    return checkKeyedFields(literal, type, record);
  for (const auto [index, element] : llvm::enumerate(literal.elements)) {
    if (isa<KeyValue>(element)) {
      report(element, mixedFields);
      use(element);
      continue;
    }
    if (index >= record.fields.size()) {
      report(element, fieldCount, "many", type);
      return use(literal.elements.drop_front(index));
    }
    const types::Field &field = record.fields[index];
    Operand x = checkValueOrGeneric(*element);
    if (field.package != homeOf(field.name))
      report(element, unexportedField, field.name, type);
    else
      assign(x, field.type, {"struct literal"});
  }
  if (literal.elements.size() < record.fields.size())
    report(literal.rightBrace, fieldCount, "few", type);
}

void Checker::checkKeyedFields(const CompositeLit &literal, TypeRef type, const Struct &record) {
  llvm::BitVector isSet(literal.elements.empty() ? 0 : record.fields.size());
  for (Expr *element : literal.elements) {
    auto *pair = dyn_cast<KeyValue>(element);
    if (pair == nullptr) {
      report(element, mixedFields);
      use(element);
      continue;
    }
    Operand x = checkValueOrGeneric(*pair->value);
    const auto *key = dyn_cast<Name>(pair->key);
    const Member *field = key != nullptr ? lookupFieldOrMethod(&record, key->text, &package).member : nullptr;
    if (field == nullptr || !field->path.empty()) {
      const bool isHidden =
          key != nullptr && !key->isBlank() &&
          llvm::any_of(record.fields, [&](const auto &each) { return each.name == key->text; });
      if (isHidden)
        report(key, unexportedField, key->text, type);
      else
        report(pair->key, unknownField, *pair->key, type);
      continue;
    }
    pair->fieldIndex = field->index;
    assign(x, field->type, {"struct literal"});
    if (isSet.test(field->index))
      report(key, duplicateField, key->text);
    isSet.set(field->index);
  }
}

/// Returns the length that the elements need.
uint64_t Checker::checkIndexedElements(const CompositeLit &literal, TypeRef element,
                                       std::optional<uint64_t> length) {
  const bool hasKeys = llvm::any_of(literal.elements, llvm::IsaPred<KeyValue>);
  llvm::DenseSet<uint64_t> taken;
  uint64_t index = 0;
  uint64_t needed = 0;
  for (Expr *expr : literal.elements) {
    auto *pair = dyn_cast<KeyValue>(expr);
    bool isPlaced = true;
    if (pair != nullptr) {
      const std::optional<int64_t> key = checkIndex(*pair->key, length);
      if (!key && pair->key->role == Role::Value && pair->key->constant == nullptr)
        report(pair->key, keyNotConstant, *pair->key);
      isPlaced = key.has_value();
      index = key.value_or(index);
    } else if (length && index >= *length) {
      report(expr, tooManyElements, *length);
      isPlaced = false;
    }
    if (isPlaced && hasKeys && !taken.insert(index).second)
      report(expr, duplicateIndex, index);
    needed = std::max(needed, ++index);
    if (env.function != nullptr || !isTrusted)
      checkElement(pair != nullptr ? *pair->value : *expr, element, {"array or slice literal"});
  }
  return needed;
}

void Checker::checkMapElements(const CompositeLit &literal, const Map &map) {
  llvm::StringMap<const Expr *> keys;
  for (Expr *element : literal.elements) {
    auto *pair = dyn_cast<KeyValue>(element);
    if (pair == nullptr) {
      report(element, missingKey);
      use(element);
      continue;
    }
    const Operand key = checkElement(*pair->key, map.key, {"map literal"});
    if (key.isConstant())
      if (const auto [earlier, isNew] = keys.try_emplace(duplicateKey(key), key.expr); !isNew)
        report(key, duplicateMapKey, key.value).note(startOf(*earlier->second), earlierKey);
    checkElement(*pair->value, map.element, {"map literal"});
  }
}

} // namespace lowgo::check
