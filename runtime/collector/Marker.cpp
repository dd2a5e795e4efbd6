// The marking loop, and the sharing of work between markers.
#include "collector/Marker.h"

#include "heap/Arena.h"
#include "platform/Lock.h"

#include <span>

namespace lowgo::collector {
namespace {

constexpr int countShift = 48;
/// Longer ranges are split, so that several markers can work on one array.
constexpr Word maxRangeBytes = 32 * kibibyte;
/// A range is prefetched this many ranges before it is scanned.
constexpr Word prefetchDistance = 16;

Word makeRange(Word start, Word size) { return start | size / 8 << countShift; }
const Word *startOf(Word range) { return pointerTo<Word>(range & ((Word{1} << countShift) - 1)); }

struct alignas(cacheLineBytes) Pool {
  platform::SpinLock lock;
  platform::MappedVector<Word> ranges;
  std::atomic<bool> isStocked;
  std::atomic<Int> busyMarkers;
  alignas(cacheLineBytes) std::atomic<bool> isWanted;
};

Pool pool;

/// Returns whether the bit was clear. Two markers may both find it so, which only repeats a little work.
template <bool IsAtomic> LOWGO_INLINE bool setMark(Word object) {
  Word bit = heap::markBitOf(object);
  std::atomic_ref word(pointerTo<Word>(heap::markBitsStart)[bit / 64]);
  Word old = word.load(relaxed);
  Word mask = Word{1} << bit % 64;
  if (old & mask)
    return false;
  if constexpr (IsAtomic)
    word.fetch_or(mask, relaxed);
  else
    word.store(old | mask, relaxed);
  return true;
}

} // namespace

bool Marker::isParallel;

void Marker::addRange(Word start, Word size) {
  for (Word offset = 0; offset < size; offset += maxRangeBytes)
    stack.push(makeRange(start + offset, std::min(size - offset, maxRangeBytes)));
}

template <bool IsAtomic> LOWGO_INLINE void Marker::scan(Range range) {
  Word arenaBytes = heap::pageLimit * heap::pageBytes;
  for (Word address : std::span(startOf(range), range >> countShift)) {
    if (address - heap::arenaStart >= arenaBytes)
      continue;
    const heap::Page &holder = heap::page(heap::pageOf(address));
    Word object = heap::objectStart(address, holder);
    if (!object || !setMark<IsAtomic>(object) || !holder.hasPointers)
      continue;
    if (holder.objectBytes) [[likely]]
      stack.push(makeRange(object, holder.objectBytes));
    else
      addRange(object, heap::objectSize(holder));
  }
}

void Marker::scanRange(Word start, Word size) {
  for (Word offset = 0; offset < size; offset += maxRangeBytes)
    scan<true>(makeRange(start + offset, std::min(size - offset, maxRangeBytes)));
}

template <bool IsAtomic> void Marker::drainWith() {
  Range window[prefetchDistance];
  for (Word oldest = 0, end = 0;; ++oldest) {
    for (; end - oldest < prefetchDistance && !stack.empty(); ++end)
      __builtin_prefetch(startOf(window[end % prefetchDistance] = stack.pop()));
    if (oldest == end)
      return;
    scan<IsAtomic>(window[oldest % prefetchDistance]);
    if (IsAtomic && pool.isWanted.load(relaxed) && stack.size() >= prefetchDistance / 2) [[unlikely]]
      shareHalf();
  }
}

void Marker::drain() {
  if (isParallel)
    drainWith<true>();
  else
    drainWith<false>();
}

/// The older half, since in a tree those entries stand for the most work.
void Marker::shareHalf() {
  Word half = stack.size() / 2;
  {
    platform::Guard guard(pool.lock);
    for (Range range : std::span(stack.begin(), half))
      pool.ranges.push(range);
    pool.isStocked = true;
    pool.isWanted = false;
  }
  std::copy(stack.begin() + half, stack.end(), stack.begin());
  stack.truncate(stack.size() - half);
}

/// False once no marker has anything left.
bool Marker::takeShared() {
  for (Word attempts = 1;; ++attempts) {
    if (attempts == 1 || pool.isStocked) {
      platform::Guard guard(pool.lock);
      for (Word count = (pool.ranges.size() + 1) / 2; count > 0; --count)
        stack.push(pool.ranges.pop());
      pool.isStocked = !pool.ranges.empty();
      // A marker counts as busy until its first attempt has failed.
      pool.busyMarkers += static_cast<Int>(!stack.empty()) - static_cast<Int>(attempts == 1);
      if (!stack.empty())
        return true;
    }
    if (pool.busyMarkers == 0)
      return false;
    if (!pool.isWanted)
      pool.isWanted = true;
    platform::backOff(attempts, 256);
  }
}

void Marker::join(FunctionRef<bool()> addRoots) {
  ++pool.busyMarkers;
  while (addRoots())
    drain();
  do
    drain();
  while (takeShared());
}

} // namespace lowgo::collector
