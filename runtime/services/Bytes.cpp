// Searching bytes for internal/bytealg, 16 at a time.
#include "services/Processor.h"

namespace lowgo::services {
namespace {

/// Long texts are taken in steps of this many bytes.
constexpr Int stride = 8 * blockBytes;

/// Byte N is -1 if data[N] is `value`, and otherwise 0.
LOWGO_INLINE Block compare(const Byte *data, Byte value) {
  return _mm_cmpeq_epi8(loadBlock(data), _mm_set1_epi8(static_cast<char>(value)));
}

/// Bit N is set if data[N] is `value`.
LOWGO_INLINE unsigned matches(const Byte *data, Byte value) {
  return _mm_movemask_epi8(compare(data, value));
}

/// The same for fewer bytes than a block. It reads beyond them, but never from another page.
LOWGO_INLINE unsigned matchesInShort(const Byte *data, Int length, Byte value) {
  constexpr Word pageBytes = 4096;
  if (length == 0)
    return 0;
  if (addressOf(data) % pageBytes <= pageBytes - blockBytes) [[likely]]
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

} // namespace

extern "C" Int lowgo_findByte(abi::String text, Word value) {
  Int start = 0;
  for (; start + stride <= text.length; start += stride) {
    Block found{};
    for (Int offset = 0; offset < stride; offset += blockBytes)
      found |= compare(text.data + start + offset, value);
    if (_mm_movemask_epi8(found))
      break;
  }
  Int position = search(
      text.length - start, [&](auto match) { return match(text.data + start, value); },
      [](Int) { return true; });
  return position < 0 ? -1 : start + position;
}

extern "C" Int lowgo_countByte(abi::String text, Word value) {
  Int start = 0;
  Block totals{};
  for (; start + stride <= text.length; start += stride) {
    Block counts{};
    for (Int offset = 0; offset < stride; offset += blockBytes)
      counts = _mm_sub_epi8(counts, compare(text.data + start + offset, value));
    totals += _mm_sad_epu8(counts, Block{});
  }
  Int count = totals[0] + totals[1];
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
