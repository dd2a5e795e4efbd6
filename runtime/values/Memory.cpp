// Copying, clearing and comparing memory whose size is not known at compile time.
//
// Go moves short texts of changing lengths far more often than C does, and a branch on such a length is
// mispredicted. So each range of sizes is covered without branches, by four pieces that may overlap. Longer
// ranges use AVX2, which LLVM libc's routines are built without, and go to those on processors that lack it.
//
// By Go's memory model even a racing reader sees each word, or smaller number, whole. So where both addresses
// and the size are multiples of 8, 4 or 2, every load and store must cover whole units of that size.
#include "values/Memory.h"

#include "abi/Entries.h"
#include "abi/WideVectors.h"

#include <array>

namespace lowgo::values {
namespace {

using Block = __m128i;
using WideBlock = __m256i;

/// From this size on, the processor's string instructions are worth their slow start.
constexpr Word worthRepeating = 2 * kibibyte;

/// Where the four pieces start that cover `size` bytes, which are one to four times a piece.
template <class Piece> LOWGO_INLINE std::array<Word, 4> piecesOf(Word size) {
  Word inner = size / (2 * sizeof(Piece)) * sizeof(Piece);
  return {0, inner, size - sizeof(Piece) - inner, size - sizeof(Piece)};
}

template <class Piece> LOWGO_INLINE bool suits(Word size) {
  return size - sizeof(Piece) <= 3 * sizeof(Piece);
}

/// Reads all before it writes any, so the two may overlap.
template <class Piece> LOWGO_INLINE void movePieces(Byte *to, const Byte *from, Word size) {
  auto starts = piecesOf<Piece>(size);
  Piece pieces[starts.size()];
  for (Word index = 0; index < starts.size(); ++index)
    copyBytes(&pieces[index], from + starts[index], sizeof(Piece));
  for (Word index = 0; index < starts.size(); ++index)
    copyBytes(to + starts[index], &pieces[index], sizeof(Piece));
}

/// `pattern` is one byte, repeated.
template <class Piece> LOWGO_INLINE void fillPieces(Byte *memory, Block pattern, Word size) {
  for (Word start : piecesOf<Piece>(size))
    copyBytes(memory + start, &pattern, sizeof(Piece));
}

/// For at least one block.
LOWGO_INLINE void fillBlocks(Byte *memory, Block pattern, Word size) {
  constexpr Word step = sizeof(Block);
  copyBytes(memory, &pattern, step);
#pragma unroll 4
  for (Word start = step - addressOf(memory) % step; start < size - step; start += step)
    copyBytes(memory + start, &pattern, step);
  copyBytes(memory + size - step, &pattern, step);
}

/// For at least a word, without overlap. `rep movsb` is no faster, and may stop within a word.
LOWGO_INLINE void moveRepeating(Byte *to, const Byte *from, Word size) {
  copyBytes(to + size - sizeof(Word), from + size - sizeof(Word), sizeof(Word));
  Word words = size / sizeof(Word);
  asm volatile("rep movsq" : "+D"(to), "+S"(from), "+c"(words) : : "memory");
}

/// For at least a word.
LOWGO_INLINE void clearRepeating(Byte *memory, Word size) {
  zeroBytes(memory + size - sizeof(Word), sizeof(Word));
  Word words = size / sizeof(Word);
  asm volatile("rep stosq" : "+D"(memory), "+c"(words) : "a"(Word{0}) : "memory");
}

template <class Piece> LOWGO_INLINE Piece differenceOfPieces(const Byte *left, const Byte *right, Word size) {
  Piece difference{};
  for (Word start : piecesOf<Piece>(size))
    difference |= load<Piece>(left + start) ^ load<Piece>(right + start);
  return difference;
}

LOWGO_USES_AVX2 LOWGO_INLINE void storeWide(Byte *to, WideBlock block) {
  _mm256_storeu_si256(reinterpret_cast<WideBlock *>(to), block);
}

/// For at least one block. The ends are read first and written last, and what lies between is stored in
/// aligned blocks, in the direction that reads each byte before it is overwritten.
LOWGO_USES_AVX2 void moveWide(Byte *to, const Byte *from, Word size) {
  constexpr Word step = sizeof(WideBlock);
  WideBlock head = loadWide(from);
  WideBlock tail = loadWide(from + size - step);
  if (addressOf(to) - addressOf(from) >= size) {
#pragma unroll 4
    for (Word start = step - addressOf(to) % step; start < size - step; start += step)
      storeWide(to + start, loadWide(from + start));
  } else {
#pragma unroll 4
    for (Word end = size - addressOf(to + size) % step; end > step; end -= step)
      storeWide(to + end - step, loadWide(from + end - step));
  }
  storeWide(to, head);
  storeWide(to + size - step, tail);
}

LOWGO_NOINLINE void moveLong(Byte *to, const Byte *from, Word size) {
  bool overlaps = addressOf(to) - addressOf(from) + size < 2 * size;
  if (!abi::lowgo_hasWideVectors())
    __builtin_memmove(to, from, size);
  else if (size < worthRepeating || overlaps)
    moveWide(to, from, size);
  else
    moveRepeating(to, from, size);
}

/// For at least one block.
LOWGO_USES_AVX2 void clearWide(Byte *memory, Word size) {
  constexpr Word step = sizeof(WideBlock);
  WideBlock zeros{};
  asm("" : "+x"(zeros)); // Or LLVM would make the loop a call of memset.
  storeWide(memory, zeros);
#pragma unroll 4
  for (Word start = step - addressOf(memory) % step; start < size - step; start += step)
    storeWide(memory + start, zeros);
  storeWide(memory + size - step, zeros);
}

/// For at least one block.
LOWGO_USES_AVX2 Word commonPrefixWide(const Byte *left, const Byte *right, Word size) {
  constexpr Word step = sizeof(WideBlock);
  auto sameAt = [&](Word start) LOWGO_USES_AVX2 {
    return _mm256_cmpeq_epi8(loadWide(left + start), loadWide(right + start));
  };
  Word start = 0;
  while (start + 4 * step <= size &&
         _mm256_movemask_epi8(sameAt(start) & sameAt(start + step) & sameAt(start + 2 * step) &
                              sameAt(start + 3 * step)) == -1)
    start += 4 * step;
  for (; start < size; start += step) {
    start = std::min(start, size - step);
    if (unsigned differing = ~_mm256_movemask_epi8(sameAt(start)))
      return start + std::countr_zero(differing);
  }
  return size;
}

} // namespace

LOWGO_NOINLINE int compareBytes(const Byte *left, const Byte *right, Word size) {
  if (left == right)
    return 0;
  if (size < sizeof(WideBlock) || !abi::lowgo_hasWideVectors())
    return __builtin_memcmp(left, right, size);
  Word common = commonPrefixWide(left, right, size);
  return common == size ? 0 : left[common] - right[common];
}

extern "C" {

LOWGO_UNCHECKED void lowgo_moveBytes(void *target, const void *source, Word size) {
  auto *to = static_cast<Byte *>(target);
  const auto *from = static_cast<const Byte *>(source);
  if ((addressOf(to) | addressOf(from) | size) % sizeof(Word) == 0 && suits<Word>(size))
    movePieces<Word>(to, from, size);
  else if (suits<std::uint32_t>(size))
    movePieces<std::uint32_t>(to, from, size);
  else if (size == sizeof(std::uint16_t))
    movePieces<std::uint16_t>(to, from, size);
  else if (suits<Byte>(size))
    movePieces<Byte>(to, from, size);
  else if (suits<Block>(size))
    movePieces<Block>(to, from, size);
  else if (size > 0)
    moveLong(to, from, size);
}

LOWGO_FAST_PATH void lowgo_copyMemory(void *to, const void *from, Word size) {
  if (suits<Word>(size))
    movePieces<Word>(static_cast<Byte *>(to), static_cast<const Byte *>(from), size);
  else
    lowgo_moveBytes(to, from, size);
}

/// In place of LLVM libc's, which writes a single word in two halves.
LOWGO_UNCHECKED __attribute__((no_builtin("memset"))) void *memset(void *memory, int value, Word size) {
  auto *bytes = static_cast<Byte *>(memory);
  Block pattern = _mm_set1_epi8(static_cast<char>(value));
  if (suits<Word>(size))
    fillPieces<Word>(bytes, pattern, size);
  else if (suits<Block>(size))
    fillPieces<Block>(bytes, pattern, size);
  else if (size > sizeof(Block))
    fillBlocks(bytes, pattern, size);
  else if (suits<std::uint32_t>(size))
    fillPieces<std::uint32_t>(bytes, pattern, size);
  else if (suits<std::uint16_t>(size))
    fillPieces<std::uint16_t>(bytes, pattern, size);
  else if (size > 0)
    fillPieces<Byte>(bytes, pattern, size);
  return memory;
}

void lowgo_clearMemory(void *memory, Word size) {
  if (size >= worthRepeating)
    clearRepeating(static_cast<Byte *>(memory), size);
  else if (size >= sizeof(WideBlock) && abi::lowgo_hasWideVectors())
    clearWide(static_cast<Byte *>(memory), size);
  else
    zeroBytes(memory, size);
}

LOWGO_UNCHECKED bool lowgo_equalBytes(const void *first, const void *second, Word size) {
  const auto *left = static_cast<const Byte *>(first);
  const auto *right = static_cast<const Byte *>(second);
  if (suits<std::uint32_t>(size))
    return differenceOfPieces<std::uint32_t>(left, right, size) == 0;
  if (suits<Byte>(size))
    return differenceOfPieces<Byte>(left, right, size) == 0;
  if (!suits<Block>(size))
    return size == 0 || compareBytes(left, right, size) == 0;
  Block difference = differenceOfPieces<Block>(left, right, size);
  return _mm_testz_si128(difference, difference);
}

} // extern "C"

} // namespace lowgo::values
