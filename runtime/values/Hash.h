// Hashing bytes: sixteen at a time, by a wide multiplication whose halves are folded together.
#pragma once

#include "platform/Random.h"
#include "values/Memory.h"

namespace lowgo::values {

/// The seed enters both factors, so that no fixed input makes one of them zero.
LOWGO_INLINE Word absorb(Word first, Word second, Word seed) {
  return platform::foldedProduct(first ^ seed ^ 0x243f6a8885a308d3,
                                 second ^ std::rotl(seed, 29) ^ 0x13198a2e03707345);
}

LOWGO_INLINE Word finishHash(Word state, Word size) {
  return platform::foldedProduct(state ^ size, 0xa4093822299f31d1);
}

/// For at most 16 bytes. The two loads may overlap.
LOWGO_INLINE Word hashShort(const Byte *bytes, Word seed, Word size) {
  Word first = 0;
  Word second = 0;
  if (size >= 8) {
    first = load<Word>(bytes);
    second = load<Word>(bytes + size - 8);
  } else if (size >= 4) {
    first = load<std::uint32_t>(bytes);
    second = load<std::uint32_t>(bytes + size - 4);
  } else if (size > 0) {
    first = bytes[0] | bytes[size / 2] << 8;
    second = bytes[size - 1];
  }
  return finishHash(absorb(first, second, seed), size);
}

/// For more than 16 bytes. Two lanes keep the multiplier busy.
LOWGO_NOINLINE inline Word hashLong(const Byte *bytes, Word seed, Word size) {
  auto absorbAt = [](const Byte *block, Word state) {
    return absorb(load<Word>(block), load<Word>(block + 8), state);
  };
  const Byte *end = bytes + size;
  Word other = seed + 0x082efa98ec4e6c89;
  for (; end - bytes > 32; bytes += 32) {
    seed = absorbAt(bytes, seed);
    other = absorbAt(bytes + 16, other);
  }
  return finishHash(absorbAt(std::min(bytes, end - 16), seed) + absorbAt(end - 16, other), size);
}

LOWGO_INLINE Word hashBytes(const void *data, Word seed, Word size) {
  const auto *bytes = static_cast<const Byte *>(data);
  return size <= 16 ? hashShort(bytes, seed, size) : hashLong(bytes, seed, size);
}

} // namespace lowgo::values
