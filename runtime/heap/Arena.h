// The heap's address range, and the tables that describe it.
//
// The arena and its tables lie at fixed addresses, far from where the kernel puts anything, and are mapped as
// they grow. So nothing is reserved in advance, and finding a word's object takes one table look-up.
// A *span* is a run of pages that holds small objects of one class, one large object, or manual memory.
#pragma once

#include "heap/Bitmap.h"
#include "heap/SizeClasses.h"

namespace lowgo::heap {

/// The collector takes any word in this range for a pointer, so neither text nor two small numbers look like
/// it.
constexpr Word arenaStart = 0x5d9b'c000'0000;
constexpr Word maxArenaBytes = Word{1} << 40;
constexpr Word pageTableStart = 0xb0'0000'0000;
constexpr Word markBitsStart = 0xb2'0000'0000;
constexpr Word usedBitsStart = 0xb8'0000'0000;
constexpr Word residentBitsStart = 0xb9'0000'0000;

using PageIndex = std::uint32_t;
/// Page 0 is never used, so it can stand for none.
constexpr PageIndex noPage = 0;

enum class SpanKind : std::uint8_t { Free, Small, Large, Blocks, Manual };

struct alignas(32) Page {
  // In every page of a span.
  PageIndex first;
  std::uint32_t reciprocal;  ///< Zero in a large span.
  std::uint32_t usableBytes; ///< Objects start below this offset. Zero unless the span is collected.
  std::uint16_t objectBytes; ///< Zero in a large span.
  bool hasPointers;
  SpanKind kind;

  // In the first only.
  PageIndex pageCount;
  PageIndex next;
  union {
    PageIndex previous;      ///< Blocks.
    std::uint32_t freeBytes; ///< Small, as of the last sweep.
  };
  std::uint16_t firstFreeBlock; ///< Its offset in words, plus one.
  std::uint16_t blocksInUse : 12;
  std::uint16_t pool : 4;
};
static_assert(sizeof(Page) == 32);

/// No page at or above this one has ever been used.
extern PageIndex pageLimit;

LOWGO_INLINE Page &page(Word index) { return pointerTo<Page>(pageTableStart)[index]; }
LOWGO_INLINE Word pageAddress(Word index) { return arenaStart + index * pageBytes; }
LOWGO_INLINE Word pageOf(Word address) { return (address - arenaStart) / pageBytes; }

/// One bit for each word of the arena, set for the first word of an object that the last collection reached.
LOWGO_INLINE Bitmap markBits() { return Bitmap(pointerTo<Word>(markBitsStart)); }
LOWGO_INLINE Word markBitOf(Word address) { return (address - arenaStart) / 8; }

/// The start of the object that holds `address`, which lies in `holder`. Zero if there is none.
LOWGO_INLINE Word objectStart(Word address, const Page &holder) {
  Word span = pageAddress(holder.first);
  Word offset = ((address - span) * holder.reciprocal >> 32) * holder.objectBytes;
  return offset < holder.usableBytes ? span + offset : 0;
}

LOWGO_INLINE Word objectSize(const Page &holder) {
  return holder.objectBytes ? holder.objectBytes : page(holder.first).pageCount * pageBytes;
}

/// `visit` gets each span's first page, and may free the span.
template <class Visit> void forEachSpan(const Visit &visit) {
  for (PageIndex index = 1; index < pageLimit;) {
    PageIndex first = index;
    bool isFree = page(first).kind == SpanKind::Free;
    index += isFree ? 1 : std::max<PageIndex>(page(first).pageCount, 1);
    if (!isFree)
      visit(first);
  }
}

} // namespace lowgo::heap
