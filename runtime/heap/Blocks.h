// Pools of equal blocks that the runtime frees by hand: goroutines, small stack segments and defer records.
//
// A thread's cache of a pool refills half of itself when empty and gives half back when full. Blocks are
// neither scanned nor counted towards the next collection, and a span whose blocks are all free returns to
// the heap.
#pragma once

#include "heap/Cache.h"

namespace lowgo::heap {

struct PoolShape {
  Word blockBytes;
  Word cacheCapacity;
  /// A block is known by the address this far into it, where a free one keeps its link.
  Word handleOffset = 0;
};

constexpr PoolShape segmentShape(Word bytes, Word capacity) {
  return {bytes, capacity, bytes - sizeof(platform::Segment)};
}

constexpr Word goroutinePool = 0;
constexpr Word firstSegmentPool = 1;
constexpr Word segmentPools = 5;
constexpr Word firstDeferPool = firstSegmentPool + segmentPools;
constexpr Word deferPools = 4;

/// Segments are an odd number of cache lines long, so that their busy tops fall in different cache sets.
inline constexpr PoolShape poolShapes[poolCount] = {
    {192, 512},
    segmentShape(1024 - cacheLineBytes, 128),
    segmentShape(2048 - cacheLineBytes, 64),
    segmentShape(4096 - cacheLineBytes, 32),
    segmentShape(8192 - cacheLineBytes, 16),
    segmentShape(16384 - cacheLineBytes, 8),
    {48, 256},
    {64, 256},
    {128, 128},
    {256, 64},
};

void refillBlocks(Word pool);
void spillBlocks(Word pool);

LOWGO_INLINE Word blockCacheOffset(Word pool) {
  return cacheOffset + offsetof(Cache, blocks) + pool * sizeof(BlockCache);
}

/// The block is as it was given back, but for its first word. A goroutine's is zero when new. Never collects.
LOWGO_INLINE void *takeBlock(Word pool) {
  Word first = blockCacheOffset(pool) + offsetof(BlockCache, first);
  Word count = blockCacheOffset(pool) + offsetof(BlockCache, count);
  auto *block = platform::loadLocal<FreeBlock *>(first);
  if (!block) [[unlikely]] {
    refillBlocks(pool);
    block = platform::loadLocal<FreeBlock *>(first);
  }
  platform::storeLocal(first, block->next);
  platform::storeLocal(count, platform::loadLocal<Word>(count) - 1);
  return block;
}

LOWGO_INLINE void giveBlock(Word pool, void *handle) {
  Word first = blockCacheOffset(pool) + offsetof(BlockCache, first);
  Word count = blockCacheOffset(pool) + offsetof(BlockCache, count);
  auto *block = static_cast<FreeBlock *>(handle);
  block->next = platform::loadLocal<FreeBlock *>(first);
  platform::storeLocal(first, block);
  Word cached = platform::loadLocal<Word>(count) + 1;
  platform::storeLocal(count, cached);
  if (cached > poolShapes[pool].cacheCapacity) [[unlikely]]
    spillBlocks(pool);
}

/// Visits the blocks, free ones too, of the spans that start in a range of pages. The world must be stopped.
void forEachBlock(Word pool, Word firstPage, Word endPage, FunctionRef<void(void *)> visit);

} // namespace lowgo::heap
