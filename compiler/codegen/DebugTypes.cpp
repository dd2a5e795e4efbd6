#include "codegen/DebugTypes.h"

#include "types/Context.h"

namespace lowgo::codegen {

using types::Kind;

namespace {

constexpr std::uint64_t bitsPerByte = 8;
constexpr std::uint64_t wordBytes = sizeof(void *);

llvm::dwarf::TypeKind encodingOf(const types::Type *number) {
  using namespace llvm::dwarf;
  if (number->isBoolean())
    return DW_ATE_boolean;
  if (number->isInteger())
    return number->isUnsigned() ? DW_ATE_unsigned : DW_ATE_signed;
  return number->isFloat() ? DW_ATE_float : DW_ATE_complex_float;
}

} // namespace

llvm::DIType *DebugTypes::of(const types::Type *type) {
  if (auto entry = known.find(type); entry != known.end())
    return entry->second;
  llvm::DIType *described = describe(type);
  known[type].reset(described);
  return described;
}

llvm::DIType *DebugTypes::describe(const types::Type *type) {
  const Kind kind = type->underlyingKind();
  if (kind == Kind::Struct || kind == Kind::Slice || kind == Kind::Interface)
    return describeAsStruct(type);
  switch (type->kind()) {
  case Kind::Named: return describeNamed(type);
  case Kind::String: return describeAsStruct(type);
  case Kind::Pointer: return pointerTo(of(ir::elementOf(type)));
  case Kind::Array: return describeArray(*type->as<types::Array>());
  case Kind::Map: return describeMap(*type->as<types::Map>());
  case Kind::Chan:
  case Kind::Signature:
  case Kind::UnsafePointer: return alias(type, pointerTo(nullptr));
  default: return describeNumber(type);
  }
}

llvm::DIType *DebugTypes::describeNamed(const types::Type *type) {
  // Within its own description, a type such as `type P *P` is opaque.
  known[type].reset(newStruct(types::reflectString(type), type->size()));
  return alias(type, of(type->underlying()));
}

llvm::DIType *DebugTypes::describeNumber(const types::Type *type) {
  return builder.createBasicType(types::reflectString(type), type->size() * bitsPerByte, encodingOf(type));
}

llvm::DIType *DebugTypes::describeArray(const types::Array &array) {
  llvm::Metadata *range = builder.getOrCreateSubrange(0, static_cast<std::int64_t>(array.length));
  return builder.createArrayType(array.size() * bitsPerByte, 0, of(array.element),
                                 builder.getOrCreateArray(range));
}

/// The head of internal/runtime/maps.Map. Without a directory, `dirPtr` leads to the only group.
llvm::DIType *DebugTypes::describeMap(const types::Map &map) {
  llvm::DIType *number = of(map.context().basic(Kind::Int));
  const Members members = {{"used", number, 0},
                           {"dirPtr", pointerTo(of(ir::groupOf(map))), 2 * wordBytes},
                           {"dirLen", number, 3 * wordBytes}};
  llvm::DICompositeType *head = newStruct(types::reflectString(&map), 4 * wordBytes);
  setMembers(head, members);
  return pointerTo(head);
}

llvm::DIType *DebugTypes::describeAsStruct(const types::Type *type) {
  llvm::DICompositeType *holder = newStruct(types::reflectString(type), type->size());
  known[type].reset(holder); // Its members may lead back to it.
  setMembers(holder, membersOf(type));
  return holder;
}

DebugTypes::Members DebugTypes::membersOf(const types::Type *type) {
  if (type->isInterface())
    return {{ir::isEmptyInterface(type) ? "_type" : "tab", pointerTo(nullptr), 0},
            {"data", pointerTo(nullptr), wordBytes}};
  Members members;
  for (size_t index = 0; index < ir::componentCount(type); ++index) {
    const ir::Component part = ir::componentOf(type, index);
    members.push_back({part.name, of(part.type), part.offset, part.type->size()});
  }
  if (ir::hasLength(type))
    members[ir::Data] = {type->isString() ? "str" : "array", pointerTo(of(ir::elementOf(type))), 0};
  return members;
}

llvm::DIType *DebugTypes::pointerTo(llvm::DIType *target) {
  return builder.createPointerType(target, wordBytes * bitsPerByte);
}

llvm::DIType *DebugTypes::alias(const types::Type *type, llvm::DIType *representation) {
  return builder.createTypedef(representation, types::reflectString(type), nullptr, 0, nullptr);
}

/// Distinct, because two types can have one name and size.
llvm::DICompositeType *DebugTypes::newStruct(llvm::StringRef name, std::uint64_t size) {
  return llvm::MDNode::replaceWithDistinct(llvm::TempDICompositeType(
      builder.createReplaceableCompositeType(llvm::dwarf::DW_TAG_structure_type, name, nullptr, nullptr, 0, 0,
                                             size * bitsPerByte, 0, llvm::DINode::FlagZero)));
}

void DebugTypes::setMembers(llvm::DICompositeType *&holder, const Members &members) {
  llvm::SmallVector<llvm::Metadata *> fields;
  for (const Member &member : members)
    fields.push_back(builder.createMemberType(holder, member.name, nullptr, 0, member.size * bitsPerByte, 0,
                                              member.offset * bitsPerByte, llvm::DINode::FlagZero,
                                              member.type));
  builder.replaceArrays(holder, builder.getOrCreateArray(fields));
}

} // namespace lowgo::codegen
