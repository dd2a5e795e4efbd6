// Where stack segments come from.
//
// A call across a segment's edge costs a few nanoseconds, which would show in a hot loop. So the main
// goroutine and the first few others get *roomy* first segments, whose untouched pages cost nothing. The rest
// start with 1 KB, or more if goroutines from the same go statement keep outgrowing that, and each segment
// doubles the last.
#include "scheduler/Stack.h"

#include "abi/FrameTable.h"
#include "heap/Blocks.h"
#include "heap/Pages.h"
#include "platform/Print.h"
#include "scheduler/Scheduler.h"
#include "scheduler/Worker.h"

namespace lowgo::scheduler {
namespace {

constexpr Word mainStackBytes = 8 * mebibyte;
constexpr Word largestDoubling = 16 * mebibyte;
constexpr Word roomyStackCount = 64;
/// Not a round number, so that the tops fall in different cache sets.
constexpr Word roomyStackBytes = 257 * kibibyte + cacheLineBytes;

constexpr Word seededStacksStart = 0xc0'0000'0000;

// A site's hint rises with each goroutine that outgrows its first segment, and sinks with each that starts.
constexpr Word hintPerGrowth = 16;
constexpr Word hintPerPool = 64;
constexpr Word maxHint = 4 * hintPerPool - 1;

platform::SpinLock roomyLock;
std::atomic<Segment *> roomyStacks;
Word roomyRegion;
std::atomic<Word> carvedRoomyStacks;

Word poolBytes(Word index) { return heap::poolShapes[heap::firstSegmentPool + index].blockBytes; }

/// The index of the first segment pool whose blocks are large enough, or segmentPools.
Word poolFor(Word bytes) {
  return std::min<Word>(std::bit_width((bytes + cacheLineBytes - 1) / kibibyte), heap::segmentPools);
}

Word bottomOf(const Segment *segment) { return addressOf(segment + 1) - segment->size; }

Segment *makeSegment(Word bottom, Word size) {
  return new (pointerTo(bottom + size - sizeof(Segment)))
      Segment{bottom + abi::stackReserveBytes, nullptr, nullptr, 0, size, size};
}

/// A seeded run must not show where the kernel would have put them.
Word mapStacks(Word bytes, Word addressIfSeeded) {
  if (!platform::isSeeded())
    return addressOf(platform::mapMemory(bytes));
  platform::mapMemoryAt(addressIfSeeded, bytes);
  return addressIfSeeded;
}

Segment *allocateSegment(Word bytes) {
  if (Word pool = poolFor(bytes); pool < heap::segmentPools) {
    Word top = addressOf(heap::takeBlock(heap::firstSegmentPool + pool)) + sizeof(Segment);
    return makeSegment(top - poolBytes(pool), poolBytes(pool));
  }
  bytes = roundUp(bytes, heap::pageBytes);
  return makeSegment(addressOf(heap::allocateManual(bytes)), bytes);
}

void freeSegment(Segment *segment) {
  if (Word pool = poolFor(segment->size); pool < heap::segmentPools)
    heap::giveBlock(heap::firstSegmentPool + pool, segment);
  else
    heap::freeManual(pointerTo(bottomOf(segment)));
}

LOWGO_NOINLINE Segment *takeRoomyStack() {
  platform::Guard guard(roomyLock);
  if (Segment *stack = roomyStacks.load(relaxed)) {
    roomyStacks.store(stack->previous, relaxed);
    stack->previous = nullptr;
    return stack;
  }
  if (carvedRoomyStacks == roomyStackCount)
    return nullptr;
  if (!roomyRegion)
    roomyRegion = mapStacks(roomyStackCount * roomyStackBytes, seededStacksStart + mainStackBytes);
  return makeSegment(roomyRegion + carvedRoomyStacks++ * roomyStackBytes, roomyStackBytes);
}

bool isRoomy(const Segment *first) { return first->size >= roomyStackBytes; }

void noteGrowth(abi::GoSite *site) {
  std::atomic_ref hint(site->stackHint);
  hint.store(std::min(hint.load(relaxed) + hintPerGrowth, maxHint), relaxed);
}

} // namespace

bool usesSmallestSegments;
std::atomic<Int> maxStackBytes = 1'000'000'000;

Word wantedStackBytes(abi::GoSite *site) {
  Word hint = site && !usesSmallestSegments ? std::atomic_ref(site->stackHint).load(relaxed) : 0;
  if (hint > 0)
    std::atomic_ref(site->stackHint).store(hint - 1, relaxed);
  return poolBytes(hint / hintPerPool);
}

Segment *newStack(Word bytes) {
  if (usesSmallestSegments) [[unlikely]]
    return allocateSegment(bytes);
  if (roomyStacks.load(relaxed) || carvedRoomyStacks.load(relaxed) < roomyStackCount)
    if (Segment *stack = takeRoomyStack())
      return stack;
  return allocateSegment(bytes);
}

Segment *newMainStack() {
  if (usesSmallestSegments)
    return allocateSegment(poolBytes(0));
  return makeSegment(mapStacks(mainStackBytes, seededStacksStart), mainStackBytes);
}

LOWGO_NOINLINE void freeStack(Segment *first) {
  if (first->next)
    freeSpareSegments(first);
  if (!isRoomy(first)) {
    freeSegment(first);
    return;
  }
  platform::Guard guard(roomyLock);
  first->previous = roomyStacks.load(relaxed);
  roomyStacks.store(first, relaxed);
}

LOWGO_NOINLINE void freeSpareSegments(Segment *segment) {
  while (Segment *spare = segment->next) {
    segment->next = spare->next;
    freeSegment(spare);
  }
}

/// For __morestack: gives `segment` a successor with `needed` bytes above its limit.
extern "C" Segment *lowgo_extendStack(Word needed, Segment *segment) {
  freeSpareSegments(segment);
  if (segment->totalSize + needed > static_cast<Word>(maxStackBytes.load(relaxed))) {
    platform::print("runtime: goroutine stack exceeds ", maxStackBytes.load(), "-byte limit\n");
    fatal("stack overflow");
  }
  if (Goroutine *self = current(); self && self->site && !segment->previous)
    noteGrowth(self->site);
  Word least = needed + abi::stackReserveBytes + 2 * sizeof(Segment);
  Word doubled = usesSmallestSegments ? 0 : std::min(2 * segment->size, largestDoubling);
  Segment *next = allocateSegment(std::max(least, doubled));
  next->previous = segment;
  next->totalSize += segment->totalSize;
  return segment->next = next;
}

/// For __morestack, which lets only Go code yield: the runtime's C++ may be holding a lock.
extern "C" bool lowgo_isGoCode(Word returnAddress) {
  abi::FrameInfo info = abi::FrameInfo::find(returnAddress - 1);
  return info && !info.function().isNative();
}

} // namespace lowgo::scheduler
