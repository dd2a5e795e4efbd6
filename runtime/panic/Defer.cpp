// Defer records: one list for each goroutine, newest first.
//
// A pooled record holds its own thunk, so it stays listed, marked as started, while that runs. If the call
// panics, the function's pad finds the record there and frees it.
#include "abi/Entries.h"
#include "heap/Allocate.h"
#include "heap/Blocks.h"
#include "scheduler/Goroutine.h"

namespace lowgo::panic {

using abi::Closure;
using abi::DeferRecord;
using scheduler::current;

/// A record's `kind`. The low 16 bits are its size, where the collector would not otherwise scan it.
enum DeferKind : Word {
  InFrame = 0,
  PoolUnit = 1 << 16, ///< Times the pool's index, which is never zero.
  Started = 1 << 24,
  Anchor = 1 << 25, ///< `thunk` is the head of an atomic list of records.
  InHeap = 1 << 26,
};

/// A record that the collector frees.
LOWGO_NOINLINE DeferRecord *newHeapRecord(const Closure *thunk, Word size) {
  auto *record = static_cast<DeferRecord *>(heap::allocate(sizeof(DeferRecord) + size, true));
  copyBytes(record + 1, thunk, size);
  *record = {nullptr, reinterpret_cast<Closure *>(record + 1), InHeap};
  return record;
}

namespace {

LOWGO_INLINE void push(DeferRecord *record) {
  scheduler::Goroutine *self = current();
  record->link = self->defers;
  self->defers = record;
}

LOWGO_INLINE Word poolFor(Word bytes) {
  auto exceeds = [bytes](Word index) {
    return bytes > heap::poolShapes[heap::firstDeferPool + index].blockBytes;
  };
  return heap::firstDeferPool + exceeds(0) + exceeds(1) + exceeds(2) + exceeds(3);
}

std::atomic_ref<Closure *> listOf(DeferRecord *anchor) { return std::atomic_ref(anchor->thunk); }

/// An anchor whose list has been taken points at itself.
Closure *closedMark(DeferRecord *anchor) { return reinterpret_cast<Closure *>(anchor); }

/// The goroutine's list with the anchor's records in the anchor's place.
LOWGO_NOINLINE DeferRecord *expand(DeferRecord *anchor) {
  auto *first = reinterpret_cast<DeferRecord *>(listOf(anchor).exchange(closedMark(anchor)));
  DeferRecord **end = &first;
  while (*end)
    end = &(*end)->link;
  *end = anchor->link;
  return first;
}

/// Deals with the newest record, and returns whether that made a call.
LOWGO_INLINE bool runNewest(scheduler::Goroutine *self, abi::Panic *panic) {
  DeferRecord *record = self->defers;
  Word kind = record->kind;
  auto call = [&] {
    if (panic)
      abi::lowgo_panicstamp(panic, record->thunk->code);
    callClosure(record->thunk);
  };
  if ((kind & ~InHeap) == InFrame) {
    self->defers = record->link;
    call();
    return true;
  }
  if (kind == Anchor) [[unlikely]] {
    self->defers = expand(record);
    return false;
  }
  if (!(kind & Started)) [[likely]] {
    record->kind = kind | Started;
    call();
  }
  self->defers = record->link;
  heap::giveBlock(static_cast<Byte>(kind / PoolUnit), record);
  return !(kind & Started);
}

} // namespace

extern "C" {

LOWGO_FAST_PATH DeferRecord *lowgo_deferhead() { return current()->defers; }

LOWGO_FAST_PATH void lowgo_deferprocStack(DeferRecord *record, Closure *thunk) {
  record->thunk = thunk;
  record->kind = InFrame;
  push(record);
}

LOWGO_FAST_PATH void lowgo_deferproc(const Closure *thunk, Word size) {
  Word bytes = sizeof(DeferRecord) + size;
  Word pool = poolFor(bytes);
  if (pool == heap::firstDeferPool + heap::deferPools) {
    push(newHeapRecord(thunk, size));
    return;
  }
  auto *record = static_cast<DeferRecord *>(heap::takeBlock(pool));
  copyBytes(record + 1, thunk, size);
  record->thunk = reinterpret_cast<Closure *>(record + 1);
  record->kind = pool * PoolUnit + bytes;
  push(record);
}

DeferRecord *lowgo_deferrangefunc() {
  auto *anchor = heap::make<DeferRecord>();
  anchor->kind = Anchor;
  push(anchor);
  return anchor;
}

void lowgo_deferprocat(DeferRecord *anchor, const Closure *thunk, Word size) {
  DeferRecord *record = newHeapRecord(thunk, size);
  Closure *first = listOf(anchor).load();
  do {
    if (first == closedMark(anchor))
      fatal("defer after range func returned");
    record->link = reinterpret_cast<DeferRecord *>(first);
  } while (!listOf(anchor).compare_exchange_weak(first, reinterpret_cast<Closure *>(record)));
}

void lowgo_deferreturn(DeferRecord *head) {
  for (scheduler::Goroutine *self = current(); self->defers != head;)
    runNewest(self, nullptr);
}

bool lowgo_deferunwind(DeferRecord *head, abi::Panic *panic) {
  for (scheduler::Goroutine *self = current(); self->defers != head;)
    if (runNewest(self, panic))
      return true;
  return false;
}

} // extern "C"

} // namespace lowgo::panic
