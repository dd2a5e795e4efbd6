// The global side of the block pools: each span lists its own free blocks.
#include "heap/Blocks.h"

#include "heap/Pages.h"
#include "platform/Lock.h"

namespace lowgo::heap {
namespace {

constexpr Word spanPages = 8;
constexpr Word spanBytes = spanPages * pageBytes;

struct alignas(cacheLineBytes) Pool {
  platform::Mutex lock;
  PageIndex withRoom; ///< A doubly linked list of the spans that have a free block.
};

constinit Pool pools[poolCount] = {};

FreeBlock *firstFree(PageIndex span) {
  Word stored = page(span).firstFreeBlock;
  return stored ? pointerTo<FreeBlock>(pageAddress(span) + 8 * (stored - 1)) : nullptr;
}

void setFirstFree(PageIndex span, FreeBlock *block) {
  page(span).firstFreeBlock = block ? (addressOf(block) - pageAddress(span)) / 8 + 1 : 0;
}

void link(Pool &pool, PageIndex span) {
  page(span).previous = noPage;
  page(span).next = pool.withRoom;
  if (pool.withRoom != noPage)
    page(pool.withRoom).previous = span;
  pool.withRoom = span;
}

void unlink(Pool &pool, PageIndex span) {
  const Page &entry = page(span);
  (entry.previous == noPage ? pool.withRoom : page(entry.previous).next) = entry.next;
  if (entry.next != noPage)
    page(entry.next).previous = entry.previous;
}

PageIndex carveSpan(Word pool) {
  Page spanShape{};
  spanShape.kind = SpanKind::Blocks;
  spanShape.pool = pool;
  NewSpan span = allocateSpan(spanPages, spanShape);
  if (pool == goroutinePool)
    zeroBytes(pointerTo(span.dirtyStart), span.dirtyEnd - span.dirtyStart);
  const PoolShape &shape = poolShapes[pool];
  FreeBlock *next = nullptr;
  for (Word index = spanBytes / shape.blockBytes; index-- > 0;)
    next = new (pointerTo(pageAddress(span.first) + index * shape.blockBytes + shape.handleOffset))
        FreeBlock{next};
  setFirstFree(span.first, next);
  return span.first;
}

void returnBlock(Pool &pool, FreeBlock *block) {
  PageIndex span = page(pageOf(addressOf(block))).first;
  block->next = firstFree(span);
  if (!block->next)
    link(pool, span);
  setFirstFree(span, block);
  bool isOnlyOne = pool.withRoom == span && page(span).next == noPage;
  if (--page(span).blocksInUse == 0 && !isOnlyOne) {
    unlink(pool, span);
    freeSpan(span);
  }
}

} // namespace

LOWGO_NOINLINE void refillBlocks(Word index) {
  // On the system stack, because growing this one could come back here for a segment.
  platform::onSystemStack([index] {
    Pool &pool = pools[index];
    BlockCache &cache = threadCache().blocks[index];
    if (cache.first)
      return;
    pool.lock.lock();
    if (pool.withRoom == noPage) {
      pool.lock.unlock();
      PageIndex fresh = carveSpan(index);
      pool.lock.lock();
      link(pool, fresh);
    }
    PageIndex span = pool.withRoom;
    FreeBlock *last = cache.first = firstFree(span);
    Word count = 1;
    for (; last->next && count < poolShapes[index].cacheCapacity / 2; ++count)
      last = last->next;
    setFirstFree(span, last->next);
    if (!last->next)
      unlink(pool, span);
    last->next = nullptr;
    cache.count = count;
    page(span).blocksInUse += count;
    pool.lock.unlock();
  });
}

LOWGO_NOINLINE void spillBlocks(Word index) {
  platform::onSystemStack([index] {
    BlockCache &cache = threadCache().blocks[index];
    platform::Guard guard(pools[index].lock);
    for (; cache.count > poolShapes[index].cacheCapacity / 2; --cache.count) {
      FreeBlock *block = cache.first;
      cache.first = block->next;
      returnBlock(pools[index], block);
    }
  });
}

void forEachBlock(Word pool, Word firstPage, Word endPage, FunctionRef<void(void *)> visit) {
  const PoolShape &shape = poolShapes[pool];
  for (Word span = firstPage; span < endPage; ++span)
    if (page(span).kind == SpanKind::Blocks && page(span).pool == pool && page(span).first == span)
      for (Word offset = 0; offset + shape.blockBytes <= spanBytes; offset += shape.blockBytes)
        visit(pointerTo(pageAddress(span) + offset + shape.handleOffset));
}

} // namespace lowgo::heap
