// Composite literals.
#include "lower/BodyLowerer.h"
#include "lower/StaticData.h"

#include <llvm/Support/SaveAndRestore.h>

namespace lowgo::lower {

namespace {

/// A longer map literal is filled by a loop over two arrays.
constexpr size_t maxUnrolledEntries = 8;

} // namespace

Expr *BodyLowerer::lower(const syntax::CompositeLit &literal) {
  const Type *type = literal.elidedAddress ? ir::elementOf(typeOf(literal)) : typeOf(literal);
  Expr *value = nullptr;
  switch (type->underlyingKind()) {
  case types::Kind::Struct: value = structLiteral(literal, type); break;
  case types::Kind::Map: value = mapLiteral(literal, type); break;
  case types::Kind::Array: value = arrayLiteral(literal, type); break;
  default: value = sliceOfNew(arrayLiteral(literal, type), type); break;
  }
  return literal.elidedAddress ? build.convert(allocate(type, value), typeOf(literal)) : value;
}

Expr *BodyLowerer::allocate(const Type *type, Expr *value) {
  const bool isZero = value == nullptr || value->op == Op::Zero;
  return build.make(Op::New, build.types.pointerTo(type), isZero ? ir::Exprs() : value);
}

Expr *BodyLowerer::sliceOfNew(Expr *array, const Type *type) {
  return build.make(Op::Slice, type, {allocate(array->type, array), nullptr, nullptr, nullptr});
}

Expr *BodyLowerer::lowerElement(const syntax::CompositeLit &literal, const syntax::Expr &element,
                                const Type *type) {
  if (&literal != initialLiteral)
    return lowerAs(element, type);
  const llvm::SaveAndRestore outerLiteral(initialLiteral, order::literalOf(element));
  Expr *value = lowerExpr(element);
  return assignable(order::earlyIf(initialLiteral == nullptr, build, value), type);
}

Expr *BodyLowerer::structLiteral(const syntax::CompositeLit &literal, const Type *type) {
  if (literal.elements.empty())
    return build.zero(type);
  const llvm::ArrayRef<types::Field> fields = type->as<types::Struct>()->fields;
  Values values =
      llvm::map_to_vector<4>(fields, [&](const types::Field &field) { return build.zero(field.type); });
  for (const auto [position, element] : llvm::enumerate(literal.elements)) {
    const auto *keyed = llvm::dyn_cast<syntax::KeyValue>(element);
    const size_t index = keyed != nullptr ? keyed->fieldIndex : position;
    Expr *value = lowerElement(literal, keyed != nullptr ? *keyed->value : *element, fields[index].type);
    if (fields[index].name != "_")
      values[index] = value;
    else if (!value->isConstant())
      build.evaluate(value);
  }
  return build.make(Op::Composite, type, values);
}

/// For a slice type, gives the backing array.
Expr *BodyLowerer::arrayLiteral(const syntax::CompositeLit &literal, const Type *type) {
  const Type *elementType = ir::elementOf(type);
  Values elements;
  std::uint64_t index = 0;
  for (const syntax::Expr *element : literal.elements) {
    if (const auto *keyed = llvm::dyn_cast<syntax::KeyValue>(element)) {
      index = lowerInteger(*keyed->key)->integer;
      element = keyed->value;
    }
    elements.push_back(
        build.numbered(Op::Element, elementType, index++, lowerElement(literal, *element, elementType)));
  }
  llvm::sort(elements, [](const Expr *left, const Expr *right) { return left->integer < right->integer; });
  if (type->as<types::Slice>() != nullptr)
    type = build.types.arrayOf(elementType, elements.empty() ? 0 : elements.back()->integer + 1);
  return elements.empty() ? build.zero(type) : build.make(Op::Composite, type, elements);
}

Expr *BodyLowerer::arrayOf(ir::Exprs values, const Type *element) {
  Values elements;
  for (Expr *value : values)
    elements.push_back(build.numbered(Op::Element, element, elements.size(), assignable(value, element)));
  return build.make(Op::Composite, build.types.arrayOf(element, values.size()), elements);
}

Expr *BodyLowerer::mapLiteral(const syntax::CompositeLit &literal, const Type *type) {
  const auto &mapType = *type->as<types::Map>();
  package.needDescriptor(&mapType);
  Expr *count = build.integer(literal.elements.size());
  Expr *map = build.make(Op::MakeMap, type, count);
  if (literal.elements.empty())
    return map;
  map = build.temporary(map);

  // Each entry is complete before the calls of the next. Constant ones are stored first, which shows if
  // another has the same key.
  Values keys;
  Values elements;
  Values otherKeys;
  Values otherElements;
  for (const syntax::Expr *element : literal.elements) {
    const auto &entry = llvm::cast<syntax::KeyValue>(*element);
    Expr *key = mapKey(*map, *entry.key);
    Expr *value = lowerAs(*entry.value, mapType.element);
    const bool isConstant = order::isConstantEntry(*key) && order::isConstantEntry(*value);
    (isConstant ? keys : otherKeys).push_back(order::early(build, key));
    (isConstant ? elements : otherElements).push_back(order::early(build, value));
  }
  build.endOrder();
  keys.append(otherKeys);
  elements.append(otherElements);
  if (keys.size() <= maxUnrolledEntries) {
    for (const auto [key, element] : llvm::zip_equal(keys, elements))
      store({.map = map, .key = key}, element);
    return map;
  }
  const auto table = [&](Expr *array) {
    if (!runsOnce)
      return build.temporary(array);
    ir::Variable *data = package.module.newData(array->type, nullptr, /*isReadOnly=*/false);
    initializeGlobal(build, *data, array);
    return build.use(data);
  };
  Expr *keyTable = table(arrayOf(keys, mapType.key));
  Expr *elementTable = table(arrayOf(elements, mapType.element));
  build.countTo(count, [&](Expr *index, ir::Label *) {
    store({.map = map, .key = build.index(keyTable, index, false)}, build.index(elementTable, index, false));
  });
  return map;
}

} // namespace lowgo::lower
