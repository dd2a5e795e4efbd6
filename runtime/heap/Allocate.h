// Allocation: a pointer bump in the thread's run for the size class.
#pragma once

#include "heap/Cache.h"
#include "heap/Heap.h"

namespace lowgo::heap {

/// Opens the lane's next run and takes its first slot.
void *allocateFromNextRun(Word lane);
/// An object above maxSmallBytes, zeroed from `zeroFrom` on.
void *allocateLarge(Word size, bool hasPointers, Word zeroFrom);

/// Zeroed memory. The first `overwritten` bytes of it may hold anything, for a caller that fills them at
/// once.
LOWGO_INLINE void *allocate(Word size, bool hasPointers, Word overwritten = 0) {
  if (size - 1 >= maxSmallBytes) [[unlikely]]
    return size == 0 ? &lowgo_zerobase : allocateLarge(size, hasPointers, overwritten);
  Word sizeClass = classOf(size);
  Word lane = laneOf(sizeClass, hasPointers);
  Word run = cacheOffset + offsetof(Cache, runs) + lane * sizeof(Run);
  Word object = platform::loadLocal<Word>(run + offsetof(Run, cursor));
  if (object == platform::loadLocal<Word>(run + offsetof(Run, limit))) [[unlikely]]
    return allocateFromNextRun(lane);
  platform::storeLocal(run + offsetof(Run, cursor), object + classBytes[sizeClass]);
  return pointerTo(object);
}

} // namespace lowgo::heap
