// Expressions that denote types, other than interfaces and signatures.
#include "check/Checker.h"
#include "types/Limits.h"

namespace lowgo::check {
namespace {

constexpr Error<Expr> notAType{"not-a-type", "a type is needed here, and {0} is none"};
constexpr Error<TypeRef> constraintAsType{
    "constraint-as-type", "{0} can only be a constraint, since it lists types or has comparable"};
constexpr Error<> dotsOutsideLiteral{"dots-outside-literal",
                                     "[...] takes its length from a literal, and none follows"};
constexpr Error<Operand> invalidArrayLength{"invalid-array-length",
                                            "an array's length is a constant int from 0 up, and {0} is none"};
constexpr Error<TypeRef> invalidMapKey{"invalid-map-key",
                                       "a map compares its keys with ==, which does not apply to {0}"};
constexpr Error<StringRef> invalidEmbeddedField{"invalid-embedded-field", "a struct cannot embed {0}"};
constexpr Error<unsigned> typeTooLong{"type-too-long",
                                      "this type, written out, has more than the limit of {0} parts"};
constexpr Error<TypeRef> typeTooLarge{"type-too-large", "type {0} is larger than the address space"};
constexpr Error<TypeRef> channelElementTooLarge{"channel-element-too-large",
                                                "channel element type {0} is too large (64 kB or more)"};

constexpr Error<StringRef, uint64_t> variableTooLarge{
    "variable-too-large", "package-level variable {0} is too large ({1} bytes; the limit is 2 GB)"};

constexpr uint64_t maxVariableSize = 2'000'000'000;
constexpr uint64_t channelElementLimit = uint64_t{1} << 16;

const Name *embeddedName(const Expr *type) {
  if (const auto *pointer = dyn_cast<UnaryExpr>(type))
    type = pointer->operand;
  if (const auto *instance = dyn_cast<IndexExpr>(type))
    type = instance->operand;
  const auto *qualified = dyn_cast<SelectorExpr>(type);
  return qualified != nullptr ? qualified->name : cast<Name>(type);
}

} // namespace

TypeRef Checker::checkType(Expr &expr) {
  const Operand x = rejectGeneric(evaluate(expr));
  if (x.mode == Mode::Type && x.type->partCount() <= types::maxParts)
    return x.type;
  if (x.mode == Mode::Type)
    report(x, typeTooLong, types::maxParts);
  else if (x.isValid())
    report(x, notAType, expr);
  return context.invalid();
}

/// A type that values can have, which rules out interfaces that are only constraints.
TypeRef Checker::checkValueType(Expr &expr) {
  const TypeRef type = checkType(expr);
  rejectConstraint(expr, type);
  return type;
}

void Checker::rejectConstraint(const Expr &expr, TypeRef type) {
  if (!isa<Named, Interface>(type))
    return;
  later([this, &expr, type] {
    const auto *interface = (isa<Named>(type) ? cast<Named>(type)->origin : type)->as<Interface>();
    if (interface != nullptr && !interface->isBasic())
      report(&expr, constraintAsType, type);
  });
}

TypeRef Checker::evaluateTypeLiteral(Expr &expr) {
  if (!isTrusted && isa<ArrayType, StructType, ChanType>(expr))
    sizedTypes.push_back(&expr);
  switch (expr.kind) {
  case NodeKind::ArrayType: return checkArrayType(cast<ArrayType>(expr));
  case NodeKind::SliceType: return context.sliceOf(checkValueType(*cast<SliceType>(expr).element));
  case NodeKind::StructType: return checkStructType(cast<StructType>(expr));
  case NodeKind::InterfaceType: return checkInterfaceType(cast<InterfaceType>(expr));
  case NodeKind::FuncType: return checkSignature(cast<FuncType>(expr));
  case NodeKind::MapType: return checkMapType(cast<MapType>(expr));
  case NodeKind::ChanType:
    return context.chanOf(checkValueType(*cast<ChanType>(expr).element), cast<ChanType>(expr).direction);
  default: report(&expr, dotsOutsideLiteral); return context.invalid();
  }
}

TypeRef Checker::checkArrayType(ArrayType &type) {
  Operand length = type.length != nullptr ? checkValue(*type.length) : fail(&type, dotsOutsideLiteral);
  if (length.isValid() && !(length.isConstant() && (length.type->isUntyped() || length.type->isInteger()) &&
                            length.value.fitsInt64() && length.value.sign() >= 0))
    length = fail(length, invalidArrayLength, length);
  const TypeRef element = checkValueType(*type.element);
  return length.isValid() ? context.arrayOf(element, length.value.asUint64()) : context.invalid();
}

TypeRef Checker::checkMapType(MapType &type) {
  const TypeRef key = checkValueType(*type.key);
  later([this, &type, key] {
    if (!comparable(key))
      report(type.key, invalidMapKey, key);
  });
  return context.mapOf(key, checkValueType(*type.element));
}

TypeRef Checker::checkStructType(StructType &type) {
  llvm::SmallVector<types::Field, 16> fields;
  llvm::SmallDenseMap<StringRef, Pos, 16> names;
  TypeRef fieldType = nullptr;
  for (const auto [index, field] : llvm::enumerate(type.fields)) {
    if (index == 0 || field->typeExpr != type.fields[index - 1]->typeExpr)
      fieldType = checkValueType(*field->typeExpr);
    const bool embedded = field->name == nullptr;
    const Name &name = embedded ? *embeddedName(field->typeExpr) : *field->name;
    if (embedded)
      later([this, expr = field->typeExpr, fieldType] { validateEmbedded(*expr, fieldType); });
    if (!isTrusted && !name.isBlank()) {
      if (const auto [other, isNew] = names.try_emplace(name.text, name.pos); !isNew) {
        reportRedeclared({.pos = name.pos, .name = name.text}, {.pos = other->second, .name = name.text});
        continue;
      }
    }
    const StringRef tag =
        field->tag != nullptr ? folder.ofLiteral(Token::StringLiteral, field->tag->text).asString() : "";
    fields.push_back({name.text, fieldType, homeOf(name.text), tag, embedded});
  }
  return context.structOf(fields);
}

void Checker::validateEmbedded(const Expr &expr, TypeRef type) {
  const TypeRef base = withoutPointer(type)->underlying();
  if (isa<TypeParam>(base))
    report(&expr, invalidEmbeddedField, "a type parameter or a pointer to one");
  else if (isa<Pointer>(base) || base->kind() == Kind::UnsafePointer)
    report(&expr, invalidEmbeddedField, "a pointer");
  else if (isa<Pointer>(type) && isa<Interface>(base))
    report(&expr, invalidEmbeddedField, "a pointer to an interface");
}

/// A type is not reported again as a part of another.
void Checker::checkSizes() {
  for (const Expr *expr : sizedTypes) {
    const TypeRef type = expr->type;
    if (type == nullptr || type->hasTypeParams())
      continue;
    uint64_t largestPart = 0;
    forEachPart(type, [&](TypeRef part) { largestPart = std::max(largestPart, part->size()); });
    if (largestPart >= Layout::tooLarge)
      continue;
    if (type->size() >= Layout::tooLarge)
      report(expr, typeTooLarge, type);
    else if (isa<Chan>(type) && largestPart >= channelElementLimit)
      report(expr, channelElementTooLarge, cast<Chan>(type)->element);
  }
  for (const Var *variable : package.variables)
    if (const uint64_t size = variable->type->size();
        size > maxVariableSize && size < Layout::tooLarge && variable->name != "_")
      report(variable->pos, variableTooLarge, variable->name, size);
}

} // namespace lowgo::check
