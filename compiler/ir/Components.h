// The IR sees every multi-word value other than an array as a struct:
//
//   string {data, len}    slice {data, len, cap}    interface {tab, data}    complex {real, imag}
#pragma once

#include "types/Type.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace lowgo::ir {

enum Part : std::uint8_t { Data = 0, Len = 1, Cap = 2, Tab = 0, Held = 1, Real = 0, Imag = 1 };

struct Component {
  llvm::StringRef name;
  const types::Type *type;
  std::uint64_t offset;
};

/// Whether values of the type are single numbers, booleans or pointers.
bool isScalar(const types::Type *type);
/// Whether the type is represented by one pointer: also a map, a channel or a func.
bool isPointerLike(const types::Type *type);
size_t componentCount(const types::Type *type);
Component componentOf(const types::Type *type, size_t index);
/// Of an array, slice, string, pointer, channel or map.
const types::Type *elementOf(const types::Type *type);

/// How internal/runtime/maps stores eight of the map's entries: control bytes, then an array of slots.
const types::Struct *groupOf(const types::Map &map);

/// Whether an interface holds the value in its data word and not behind it.
inline bool isDirectInInterface(const types::Type *type) {
  return type->size() == sizeof(void *) && type->hasPointers();
}
inline bool hasLength(const types::Type *type) {
  return type->isString() || type->as<types::Slice>() != nullptr;
}
inline bool isEmptyInterface(const types::Type *type) {
  const auto *interface = type->as<types::Interface>();
  return interface != nullptr && interface->methods.empty();
}
/// Whether the type passes `test`, or else any field or element of it, however deep, does.
bool hasPart(const types::Type *type, llvm::function_ref<bool(const types::Type *)> test);
/// Whether two values are equal exactly if their bytes are.
bool isRegularMemory(const types::Type *type);

} // namespace lowgo::ir
