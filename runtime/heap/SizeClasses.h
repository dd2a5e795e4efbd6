// The sizes of small objects. They are gc's, because programs see them in the capacities that append picks.
#pragma once

#include "platform/Base.h"

#include <array>

namespace lowgo::heap {

constexpr Word pageBytes = 8 * kibibyte;
constexpr Word maxSmallBytes = 32 * kibibyte;

/// Class 0 is for the size zero.
inline constexpr auto classBytes = std::to_array<std::uint16_t>(
    {0,     8,     16,    24,    32,    48,    64,    80,    96,    112,   128,   144,  160,   176,
     192,   208,   224,   240,   256,   288,   320,   352,   384,   416,   448,   480,  512,   576,
     640,   704,   768,   896,   1024,  1152,  1280,  1408,  1536,  1792,  2048,  2304, 2688,  3072,
     3200,  3456,  4096,  4864,  5376,  6144,  6528,  6784,  6912,  8192,  9472,  9728, 10240, 10880,
     12288, 13568, 14336, 16384, 18432, 19072, 20480, 21760, 24576, 27264, 28672, 32768});
constexpr Word classCount = classBytes.size();

/// The class of each size in words.
inline constexpr auto classByWords = [] {
  std::array<std::uint8_t, maxSmallBytes / 8 + 1> table{};
  for (Word words = 0, sizeClass = 0; words < table.size(); ++words) {
    if (classBytes[sizeClass] < 8 * words)
      ++sizeClass;
    table[words] = sizeClass;
  }
  return table;
}();

LOWGO_INLINE constexpr Word classOf(Word size) { return classByWords[(size + 7) / 8]; }

/// The size of the slot that an allocation gets.
LOWGO_INLINE constexpr Word slotBytes(Word size) {
  return size <= maxSmallBytes ? classBytes[classOf(size)] : roundUp(size, pageBytes);
}

/// At least four pages, and as many more as it takes to waste at most a sixteenth.
constexpr Word spanPagesFor(Word objectBytes) {
  Word pages = 4;
  while (pages * pageBytes % objectBytes > pages * pageBytes / 16)
    ++pages;
  return pages;
}

/// `offset * reciprocal >> 32` is `offset / objectBytes` for every offset in a span.
constexpr std::uint32_t reciprocalOf(Word objectBytes) { return UINT32_MAX / objectBytes + 1; }

} // namespace lowgo::heap
