// Hashing a value by its descriptor. Values that are equal hash alike.
#include "values/Hash.h"

#include "abi/Entries.h"
#include "values/Types.h"

extern "C" [[noreturn]] void lowgo_panicUnhashable(const lowgo::abi::Type *) asm("runtime.panicUnhashable");

namespace lowgo::values {

/// Hashes a value of any type, and panics on one that is not comparable.
extern "C" Word lowgo_typehash(const abi::Type *type, const void *value, Word seed);

namespace {

using abi::Kind;

template <class Float> Word hashFloats(const void *value, Word count, Word seed) {
  for (Float number : std::span(static_cast<const Float *>(value), count)) {
    // Adding zero makes -0 positive. A NaN equals nothing, so it may as well land anywhere.
    number += 0;
    seed = __builtin_isnan(number) ? platform::random() : hashBytes(&number, seed, sizeof number);
  }
  return seed;
}

Word hashString(abi::String text, Word seed) { return hashBytes(text.data, seed, text.length); }

Word hashInterface(const abi::InterfaceType *interface, abi::Eface value, Word seed) {
  bool hasItab = value.type && interface->methods.length > 0;
  return abi::lowgo_efacehash(hasItab ? reinterpret_cast<const abi::Itab *>(value.type)->type : value.type,
                              value.data, seed);
}

Word hashArray(const abi::ArrayType *array, const Byte *value, Word seed) {
  for (Word index = 0; index < array->length; ++index)
    seed = lowgo_typehash(array->element, value + index * array->element->size, seed);
  return seed;
}

Word hashStruct(const abi::StructType *type, const Byte *value, Word seed) {
  for (const abi::StructField &field : std::span(type->fields.data, type->fields.length))
    if (nameText(field.name) != "_")
      seed = lowgo_typehash(field.type, value + field.offset, seed);
  return seed;
}

} // namespace

extern "C" {

LOWGO_FAST_PATH Word lowgo_memhash(const void *data, Word seed, Word size) {
  return hashBytes(data, seed, size);
}

Word lowgo_floathash(const void *number, Word seed, Word size) {
  return size == sizeof(float) ? hashFloats<float>(number, 1, seed) : hashFloats<double>(number, 1, seed);
}

Word lowgo_efacehash(const abi::Type *type, void *data, Word seed) {
  if (!type)
    return hashBytes(nullptr, seed, 0);
  const void *value = type->flags & abi::DirectInterface ? static_cast<const void *>(&data) : data;
  seed ^= type->hash;
  return type->flags & abi::RegularMemory ? hashBytes(value, seed, type->size)
                                          : lowgo_typehash(type, value, seed);
}

Word lowgo_typehash(const abi::Type *type, const void *value, Word seed) {
  if (!type->equal)
    lowgo_panicUnhashable(type);
  if (type->flags & abi::RegularMemory)
    return hashBytes(value, seed, type->size);
  const auto *bytes = static_cast<const Byte *>(value);
  switch (type->kind) {
  case Kind::Float32:
  case Kind::Complex64: return hashFloats<float>(value, type->size / sizeof(float), seed);
  case Kind::Float64:
  case Kind::Complex128: return hashFloats<double>(value, type->size / sizeof(double), seed);
  case Kind::String: return hashString(*static_cast<const abi::String *>(value), seed);
  case Kind::Interface:
    return hashInterface(static_cast<const abi::InterfaceType *>(type),
                         *static_cast<const abi::Eface *>(value), seed);
  case Kind::Array: return hashArray(static_cast<const abi::ArrayType *>(type), bytes, seed);
  case Kind::Struct: return hashStruct(static_cast<const abi::StructType *>(type), bytes, seed);
  default: return hashBytes(value, seed, type->size);
  }
}

} // extern "C"

} // namespace lowgo::values
