// Each thread's share of the heap, which follows its ThreadBlock and needs no lock.
#pragma once

#include "heap/SizeClasses.h"
#include "platform/ThreadBlock.h"

namespace lowgo::heap {

/// Objects with and without pointers have separate spans.
constexpr Word laneCount = 2 * classCount;
LOWGO_INLINE Word laneOf(Word sizeClass, bool hasPointers) { return 2 * sizeClass + hasPointers; }

/// Zeroed free slots, side by side.
struct Run {
  Word cursor;
  Word limit;
};

/// The span in which a lane looks for its next run, from the last one's limit on.
struct OpenSpan {
  Word end;
  bool isFresh; ///< It holds no survivors.
  bool isZero;
};

struct FreeBlock {
  FreeBlock *next;
};

struct BlockCache {
  FreeBlock *first;
  Word count;
};

constexpr Word poolCount = 10;

struct Cache {
  BlockCache blocks[poolCount];
  Run runs[laneCount];
  OpenSpan spans[laneCount];
  /// These count a run as soon as it is opened.
  Word allocatedObjects;
  Word allocatedBytes;
};

constexpr Word cacheOffset = sizeof(platform::ThreadBlock);

LOWGO_INLINE Cache &threadCache() {
  return *pointerTo<Cache>(addressOf(platform::threadBlock()) + cacheOffset);
}

} // namespace lowgo::heap
