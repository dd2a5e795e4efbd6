// What the other operations on values share with Memory.cpp.
#pragma once

#include "platform/Base.h"

#include <immintrin.h>

/// Such a function may be called only if lowgo_hasWideVectors.
#define LOWGO_USES_AVX2 __attribute__((target("avx2")))
/// For a small function that is called too often to check the stack: see abi::uncheckedCallBytes.
#define LOWGO_UNCHECKED __attribute__((no_split_stack, noinline))

namespace lowgo::values {

/// From any address, aligned or not.
template <class T> LOWGO_INLINE T load(const Byte *bytes) {
  T value;
  copyBytes(&value, bytes, sizeof value);
  return value;
}

LOWGO_USES_AVX2 LOWGO_INLINE __m256i loadWide(const Byte *from) {
  return _mm256_loadu_si256(reinterpret_cast<const __m256i *>(from));
}

/// As memcmp.
int compareBytes(const Byte *left, const Byte *right, Word size);

} // namespace lowgo::values
