// Searching bytes for internal/bytealg, a vector at a time.
#include "abi/WideVectors.h"
#include "platform/Memory.h"
#include "services/Processor.h"
#include "values/Memory.h"

namespace lowgo::services {
namespace {

/// With AVX2, long texts are taken in steps of this many bytes.
constexpr Int stride = 4 * sizeof(__m256i);

/// Bit N is set if data[N] is `value`.
LOWGO_INLINE unsigned matches(const Byte *data, Byte value) {
  return _mm_movemask_epi8(_mm_cmpeq_epi8(loadBlock(data), _mm_set1_epi8(static_cast<char>(value))));
}

/// The same for fewer bytes than a block. It reads beyond them, but never from another page.
LOWGO_INLINE unsigned matchesInShort(const Byte *data, Int length, Byte value) {
  if (length == 0)
    return 0;
  if (addressOf(data) % platform::systemPageBytes <= platform::systemPageBytes - blockBytes) [[likely]]
    return matches(data, value) & ((1U << length) - 1);
  return matches(data + length - blockBytes, value) >> (blockBytes - length);
}

/// Finds the first of `count` positions that `candidates` proposes and `confirm` accepts.
template <class Candidates, class Confirm>
LOWGO_INLINE Int search(Int count, Candidates candidates, Confirm confirm) {
  for (Int start = 0; start < count; start += blockBytes) {
    unsigned found =
        count - start >= blockBytes
            ? candidates([&](const Byte *data, Byte value) { return matches(data + start, value); })
            : candidates([&](const Byte *data, Byte value) {
                return matchesInShort(data + start, count - start, value);
              });
    for (; found; found &= found - 1)
      if (Int position = start + std::countr_zero(found); confirm(position))
        return position;
  }
  return -1;
}

/// Byte N is minus the number of times that `value` is at N in the four wide blocks at `data`.
LOWGO_USES_AVX2 LOWGO_INLINE __m256i matchesInStride(const Byte *data, Byte value) {
  __m256i counts{};
  for (Int offset = 0; offset < stride; offset += sizeof counts)
    counts = _mm256_add_epi8(counts, _mm256_cmpeq_epi8(values::loadWide(data + offset),
                                                       _mm256_set1_epi8(static_cast<char>(value))));
  return counts;
}

/// The bytes in the whole strides that come before the first `value`.
LOWGO_USES_AVX2 Int skipStrides(abi::String text, Byte value) {
  Int start = 0;
  while (start + stride <= text.length && !_mm256_movemask_epi8(matchesInStride(text.data + start, value)))
    start += stride;
  return start;
}

LOWGO_USES_AVX2 Int countInStrides(abi::String text, Byte value) {
  __m256i totals{};
  for (Int start = 0; start + stride <= text.length; start += stride)
    totals += _mm256_sad_epu8(_mm256_abs_epi8(matchesInStride(text.data + start, value)), __m256i{});
  return totals[0] + totals[1] + totals[2] + totals[3];
}

LOWGO_INLINE bool hasStrides(abi::String text) {
  return text.length >= stride && abi::lowgo_hasWideVectors();
}

LOWGO_NOINLINE Int findByteFrom(Int start, abi::String text, Byte value) {
  if (hasStrides({text.data + start, text.length - start}))
    start += skipStrides({text.data + start, text.length - start}, value);
  Int position = search(
      text.length - start, [&](auto match) { return match(text.data + start, value); },
      [](Int) { return true; });
  return position < 0 ? -1 : start + position;
}

} // namespace

/// Most texts are short, or have the byte near their start.
extern "C" Int lowgo_findByte(abi::String text, Word value) {
  Int start = 0;
  for (; start < stride / 2 && start + blockBytes <= text.length; start += blockBytes)
    if (unsigned found = matches(text.data + start, value))
      return start + std::countr_zero(found);
  if (start + blockBytes <= text.length)
    return findByteFrom(start, text, value);
  unsigned found = matchesInShort(text.data + start, text.length - start, value);
  return found ? start + std::countr_zero(found) : -1;
}

extern "C" Int lowgo_countByte(abi::String text, Word value) {
  Int start = hasStrides(text) ? text.length / stride * stride : 0;
  Int count = start > 0 ? countInStrides(text, value) : 0;
  for (; start + blockBytes <= text.length; start += blockBytes)
    count += std::popcount(matches(text.data + start, value));
  return count + std::popcount(matchesInShort(text.data + start, text.length - start, value));
}

/// Compares only where the first and last bytes match. Callers keep the pattern between 2 and 63 bytes long.
extern "C" Int lowgo_findString(abi::String text, abi::String pattern) {
  Int last = pattern.length - 1;
  return search(
      text.length - last,
      [&](auto match) {
        return match(text.data, pattern.data[0]) & match(text.data + last, pattern.data[last]);
      },
      [&](Int position) { return __builtin_memcmp(text.data + position, pattern.data, last) == 0; });
}

} // namespace lowgo::services
