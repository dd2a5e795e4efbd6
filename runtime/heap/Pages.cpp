// Two bits for each page say whether it is in a span, and whether it is resident and so perhaps not zero.
#include "heap/Pages.h"

#include "platform/Lock.h"
#include "platform/Memory.h"
#include "platform/Print.h"

namespace lowgo::heap {
namespace {

constexpr Word growthPages = 64 * mebibyte / pageBytes;
/// Only memory beyond this is in huge pages. Clearing a fresh one takes longer than it saves a small heap.
constexpr Word smallPagesBytes = 8 * platform::hugePageBytes;
constexpr Word hintedLengths = 16;

platform::Mutex pageLock;
Word mappedPages;
Word usedPages;
Word manualPages;
Word residentPages;
Word residentLimit = maxArenaBytes / pageBytes;
/// No free run of N + 1 pages starts below searchFrom[N].
Word searchFrom[hintedLengths];

Bitmap usedBits() { return Bitmap(pointerTo<Word>(usedBitsStart)); }
Bitmap residentBits() { return Bitmap(pointerTo<Word>(residentBitsStart)); }

void extendTable(Word start, Word bitsPerPage, Word pages) {
  Word mapped = roundUp(mappedPages * bitsPerPage / 8, platform::systemPageBytes);
  Word needed = roundUp(pages * bitsPerPage / 8, platform::systemPageBytes);
  if (needed > mapped)
    platform::mapMemoryAt(start + mapped, needed - mapped);
}

void growArena(Word pages) {
  if (pages > maxArenaBytes / pageBytes) {
    platform::print("runtime: out of memory: cannot grow the heap to ", pages * pageBytes, " bytes\n");
    fatal("out of memory");
  }
  pages = roundUp(pages, growthPages);
  extendTable(arenaStart, 8 * pageBytes, pages);
  extendTable(pageTableStart, 8 * sizeof(Page), pages);
  extendTable(markBitsStart, pageBytes / 8, pages);
  extendTable(usedBitsStart, 1, pages);
  extendTable(residentBitsStart, 1, pages);
  Word huge = std::max(pageAddress(mappedPages), arenaStart + smallPagesBytes);
  platform::preferHugePages(huge, pageAddress(pages) - huge);
  usedBits().set(noPage, noPage + 1);
  mappedPages = pages;
}

Word findFreeRun(Word count) {
  if (mappedPages == 0)
    growArena(1);
  Word &hint = searchFrom[std::min(count, hintedLengths) - 1];
  Word first = usedBits().findClearRun(hint, pageLimit, count);
  if (count <= hintedLengths)
    hint = first + count;
  if (first + count > mappedPages)
    growArena(first + count);
  return first;
}

void releaseSurplus() {
  Word end = pageLimit;
  auto isReleasable = [](Word index) { return residentBits().test(index) && !usedBits().test(index); };
  while (residentPages > std::max(residentLimit, usedPages) && end > 1) {
    Word begin = end;
    while (residentPages - (end - begin) > residentLimit && isReleasable(begin - 1))
      --begin;
    if (begin < end) {
      platform::discardMemory(pageAddress(begin), (end - begin) * pageBytes);
      residentBits().clear(begin, end);
      residentPages -= end - begin;
    }
    end = begin - 1;
  }
}

NewSpan makeResident(Word first, Word end) {
  Word dirtyFirst = residentBits().findSet(first, end);
  Word dirtyEnd = end;
  while (dirtyEnd > dirtyFirst && !residentBits().test(dirtyEnd - 1))
    --dirtyEnd;
  residentPages += end - first - residentBits().count(first, end);
  residentBits().set(first, end);
  return {static_cast<PageIndex>(first), pageAddress(dirtyFirst), pageAddress(dirtyEnd)};
}

bool isManual(SpanKind kind) { return kind == SpanKind::Blocks || kind == SpanKind::Manual; }

NewSpan allocateSpanLocked(Word count, const Page &shape) {
  Word first = findFreeRun(count);
  Word end = first + count;
  usedBits().set(first, end);
  usedPages += count;
  manualPages += isManual(shape.kind) ? count : 0;
  for (Word index = first; index < end; ++index) {
    page(index) = shape;
    page(index).first = first;
  }
  page(first).pageCount = count;
  pageLimit = std::max<Word>(pageLimit, end);
  NewSpan span = makeResident(first, end);
  // A slice that keeps growing leaves holes that are too small for its next array.
  if (span.dirtyEnd - span.dirtyStart + mebibyte <= count * pageBytes)
    releaseSurplus();
  return span;
}

void freeSpanLocked(PageIndex first) {
  Word count = page(first).pageCount;
  usedPages -= count;
  manualPages -= isManual(page(first).kind) ? count : 0;
  for (Word index = first; index < first + count; ++index) {
    page(index).kind = SpanKind::Free;
    page(index).usableBytes = 0;
  }
  usedBits().clear(first, first + count);
  for (Word before = 0; before < hintedLengths; ++before)
    searchFrom[before] = std::min(searchFrom[before], first - std::min<Word>(first, before));
}

/// Growing a goroutine's stack may take the lock, so its holder stays off such a stack.
template <class Action> void withPagesLocked(const Action &action) {
  platform::onSystemStack([&] {
    platform::Guard guard(pageLock);
    action();
  });
}

} // namespace

PageIndex pageLimit = 1;

LOWGO_NOINLINE NewSpan allocateSpan(Word count, const Page &shape) {
  NewSpan span;
  withPagesLocked([&] { span = allocateSpanLocked(count, shape); });
  return span;
}

LOWGO_NOINLINE void freeSpan(PageIndex first) {
  withPagesLocked([&] { freeSpanLocked(first); });
}

void *allocateManual(Word size) {
  Page shape{};
  shape.kind = SpanKind::Manual;
  return pointerTo(pageAddress(allocateSpan(size / pageBytes, shape).first));
}

void freeManual(void *memory) { freeSpan(pageOf(addressOf(memory))); }

void limitResidentBytes(Word bytes) {
  withPagesLocked([&] {
    residentLimit = bytes / pageBytes;
    releaseSurplus();
  });
}

void readPageStatistics(Statistics &statistics) {
  withPagesLocked([&] {
    statistics.mappedBytes = mappedPages * pageBytes;
    statistics.freeBytes = (mappedPages - usedPages) * pageBytes;
    statistics.releasedBytes = (mappedPages - residentPages) * pageBytes;
    statistics.manualBytes = manualPages * pageBytes;
  });
}

Object findObject(Word address) {
  if (pageOf(address) >= pageLimit || mappedPages == 0)
    return {};
  const Page &holder = page(pageOf(address));
  Word start = objectStart(address, holder);
  return {start, start ? objectSize(holder) : 0};
}

} // namespace lowgo::heap
