#include "ir/Components.h"

#include "abi/Descriptors.h"
#include "types/Context.h"

#include <llvm/ADT/TypeSwitch.h>

namespace lowgo::ir {

using types::Kind;
using types::Type;

bool isPointerLike(const Type *type) {
  return llvm::is_contained({Kind::Pointer, Kind::UnsafePointer, Kind::Map, Kind::Chan, Kind::Signature},
                            type->underlyingKind());
}

bool isScalar(const Type *type) { return type->underlyingKind() <= Kind::Float64 || isPointerLike(type); }

size_t componentCount(const Type *type) {
  switch (type->underlyingKind()) {
  case Kind::Complex64:
  case Kind::Complex128:
  case Kind::String:
  case Kind::Interface: return 2;
  case Kind::Slice: return 3;
  case Kind::Struct: return type->as<types::Struct>()->fields.size();
  default: return 0;
  }
}

Component componentOf(const Type *type, size_t index) {
  types::Context &context = type->context();
  const std::uint64_t word = index * sizeof(void *);
  switch (type->underlyingKind()) {
  case Kind::Complex64: return {index == Real ? "real" : "imag", context.basic(Kind::Float32), word / 2};
  case Kind::Complex128: return {index == Real ? "real" : "imag", context.basic(Kind::Float64), word};
  case Kind::Interface: return {index == Tab ? "tab" : "data", context.basic(Kind::UnsafePointer), word};
  case Kind::String:
  case Kind::Slice:
    if (index == Data)
      return {"data", context.basic(Kind::UnsafePointer), word};
    return {index == Len ? "len" : "cap", context.basic(Kind::Int), word};
  default: break;
  }
  const auto *record = type->as<types::Struct>();
  return {record->fields[index].name, record->fields[index].type, record->offsetOf(index)};
}

const Type *elementOf(const Type *type) {
  return llvm::TypeSwitch<const Type *, const Type *>(type->underlying())
      .Case<types::Array, types::Slice, types::Pointer, types::Chan, types::Map>(
          [](const auto *container) { return container->element; })
      .Default([](const Type *text) { return text->context().basic(Kind::Uint8); });
}

const types::Struct *groupOf(const types::Map &map) {
  types::Context &types = map.context();
  const auto stored = [&](const Type *part) {
    return part->size() > abi::mapMaxInlineBytes ? types.pointerTo(part) : part;
  };
  const types::Struct *slot = types.structOf({{"Key", stored(map.key)}, {"Element", stored(map.element)}});
  return types.structOf(
      {{"Control", types.basic(Kind::Uint64)}, {"Slots", types.arrayOf(slot, abi::mapGroupSlots)}});
}

bool hasPart(const Type *type, llvm::function_ref<bool(const Type *)> test) {
  if (const auto *array = type->as<types::Array>())
    return hasPart(array->element, test);
  if (const auto *record = type->as<types::Struct>())
    return llvm::any_of(record->fields, [&](const types::Field &field) { return hasPart(field.type, test); });
  return test(type);
}

bool isRegularMemory(const Type *type) {
  if (const auto *array = type->as<types::Array>())
    return isRegularMemory(array->element);
  if (const auto *record = type->as<types::Struct>()) {
    std::uint64_t used = 0;
    for (const types::Field &field : record->fields) {
      if (field.name == "_" || !isRegularMemory(field.type))
        return false;
      used += field.type->size();
    }
    return used == record->size();
  }
  return type->isBoolean() || type->isInteger() ||
         llvm::is_contained({Kind::Pointer, Kind::UnsafePointer, Kind::Chan}, type->underlyingKind());
}

} // namespace lowgo::ir
