// The slow paths of allocation: the next run in a span, the next span, and large objects.
#include "heap/Allocate.h"

#include "heap/Cycle.h"
#include "heap/Pages.h"

lowgo::Word lowgo_zerobase;

namespace lowgo::heap {
namespace {

/// A run is zeroed as a whole, so it should stay in the first-level cache until it is used.
constexpr Word maxRunBytes = 4 * kibibyte;

struct ClassShape {
  std::uint32_t reciprocal;
  std::uint16_t spanPages;
  std::uint16_t runBytes;
};

constexpr auto classShapes = [] {
  std::array<ClassShape, classCount> shapes{};
  for (Word sizeClass = 1; sizeClass < classCount; ++sizeClass) {
    Word size = classBytes[sizeClass];
    shapes[sizeClass] = {reciprocalOf(size), static_cast<std::uint16_t>(spanPagesFor(size)),
                         static_cast<std::uint16_t>(roundUp(maxRunBytes, size))};
  }
  return shapes;
}();

std::atomic<Word> stressCount;

/// The string instruction is slow to start, but does not first read the lines that it overwrites.
/// It may write part of a word, which nobody can see in free memory.
LOWGO_INLINE void zeroSlots(Word start, Word size) {
  if (size < 512)
    zeroBytes(pointerTo(start), size);
  else
    asm volatile("rep stosb" : "+D"(start), "+c"(size) : "a"(0) : "memory");
}

void collectIfStressed() {
  if (stressInterval > 0 && platform::mayPark() && ++stressCount % stressInterval == 0) [[unlikely]] {
    budget = -1;
    collectForAllocation();
  }
}

PageIndex popSpanWithRoom(Word lane) {
  PageIndex first = spansWithRoom[lane].load(acquire);
  while (first != noPage && !spansWithRoom[lane].compare_exchange_weak(first, page(first).next))
    ;
  return first;
}

NewSpan allocateSmallSpan(Word lane) {
  Word size = classBytes[lane / 2];
  const ClassShape &classShape = classShapes[lane / 2];
  Page shape{};
  shape.reciprocal = classShape.reciprocal;
  shape.usableBytes = classShape.spanPages * pageBytes / size * size;
  shape.objectBytes = size;
  shape.hasPointers = lane % 2;
  shape.kind = SpanKind::Small;
  shape.freeBytes = shape.usableBytes;
  return allocateSpan(classShape.spanPages, shape);
}

LOWGO_NOINLINE void openNextSpan(Word lane) {
  if (budget.load(relaxed) < 0 && platform::mayPark())
    collectForAllocation();
  OpenSpan open{};
  PageIndex first = popSpanWithRoom(lane);
  if (first == noPage) {
    NewSpan span = allocateSmallSpan(lane);
    first = span.first;
    open.isFresh = true;
    open.isZero = span.dirtyStart == span.dirtyEnd;
  }
  budget.fetch_sub(page(first).freeBytes, relaxed);
  open.end = pageAddress(first) + page(first).usableBytes;
  Cache &cache = threadCache();
  cache.spans[lane] = open;
  cache.runs[lane] = {pageAddress(first), pageAddress(first)};
}

/// The next gap between survivors, which is empty at the end of the span.
LOWGO_INLINE Run findRun(Word start, const OpenSpan &span, Word size, Word maxBytes) {
  if (span.isFresh || start == span.end)
    return {start, std::min(start + maxBytes, span.end)};
  while (start < span.end && markBits().test(markBitOf(start)))
    start += size;
  Word limit = std::min(start + maxBytes, span.end);
  return {start, arenaStart + 8 * markBits().findSet(markBitOf(start), markBitOf(limit))};
}

} // namespace

std::atomic<Int> budget;
Int stressInterval;
std::atomic<PageIndex> spansWithRoom[laneCount];

LOWGO_NOINLINE void *allocateFromNextRun(Word lane) {
  collectIfStressed();
  Word size = classBytes[lane / 2];
  const ClassShape &shape = classShapes[lane / 2];
  for (;; openNextSpan(lane)) {
    Cache &cache = threadCache();
    // After a collection the goroutine may be on another thread, whose run is not used up.
    Run run = cache.runs[lane];
    if (run.cursor == run.limit) {
      run = findRun(run.limit, cache.spans[lane], size, stressInterval > 0 ? size : shape.runBytes);
      Word bytes = run.limit - run.cursor;
      if (bytes == 0)
        continue;
      if (!cache.spans[lane].isZero)
        zeroSlots(run.cursor, bytes);
      cache.allocatedBytes += bytes;
      cache.allocatedObjects += bytes * shape.reciprocal >> 32;
    }
    cache.runs[lane] = {run.cursor + size, run.limit};
    return pointerTo(run.cursor);
  }
}

LOWGO_NOINLINE void *allocateLarge(Word size, bool hasPointers, Word zeroFrom) {
  collectIfStressed();
  Word bytes = roundUp(std::min(size, maxAllocationBytes), pageBytes);
  if (budget.fetch_sub(static_cast<Int>(bytes), relaxed) < static_cast<Int>(bytes) && platform::mayPark()) {
    collectForAllocation();
    budget.fetch_sub(static_cast<Int>(bytes), relaxed);
  }
  Page shape{};
  shape.usableBytes = 1;
  shape.hasPointers = hasPointers;
  shape.kind = SpanKind::Large;
  NewSpan span = allocateSpan(bytes / pageBytes, shape);
  Word start = std::max(span.dirtyStart, pageAddress(span.first) + zeroFrom);
  if (start < span.dirtyEnd)
    zeroSlots(start, span.dirtyEnd - start);
  threadCache().allocatedBytes += bytes;
  ++threadCache().allocatedObjects;
  return pointerTo(pageAddress(span.first));
}

void *allocateUninitialized(Word size) { return allocate(size, false, size); }

extern "C" LOWGO_FAST_PATH void *lowgo_newobject(Word size, bool hasPointers) {
  return allocate(size, hasPointers);
}

} // namespace lowgo::heap
