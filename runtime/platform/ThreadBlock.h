// The block that %fs points at, one for each thread.
//
// A goroutine may be on another thread after any call that parks or yields. So the block is reached only by
// volatile %fs-relative access, which LLVM cannot cache, and a pointer to it is never kept across such a
// call.
#pragma once

#include "abi/Stack.h"
#include "platform/Base.h"
#include "platform/Offsets.h"

namespace lowgo::platform {

/// The header at the top of a piece of stack. Frames grow down from its address.
struct alignas(16) Segment {
  Word limit;        ///< What prologues compare with. Zero on a system stack, which never grows.
  Segment *next;     ///< The deeper segment, in use or spare.
  Segment *previous; ///< Null in a goroutine's first segment.
  Word callerFrame;  ///< The lowest address in use in `previous`.
  Word size;         ///< With this header.
  Word totalSize;    ///< Of this segment and all the previous ones.
};

/// The registers of a goroutine that is not running, pushed on its stack.
struct Context {
  Segment *segment;
  Word r15, r14, r13, r12, rbx, rbp;
  Word pc;
};

struct ThreadBlock {
  ThreadBlock *self;
  void *goroutine; ///< A scheduler::Goroutine.
  void *worker;    ///< A scheduler::Worker.
  Segment *segment;
  Segment *systemStack;
  Context *savedContext; ///< The goroutine's registers while the thread visits its system stack.
  Word pins;
  Word randomState;
  std::atomic<Word> isAway; ///< See `whileAway`.
  Word unused[5];
  std::atomic<Word> stackLimit;
  std::atomic<Word> yieldRequest;
};

static_assert(offsetof(Segment, limit) == SEGMENT_LIMIT && offsetof(Segment, next) == SEGMENT_NEXT &&
              offsetof(Segment, previous) == SEGMENT_PREVIOUS &&
              offsetof(Segment, callerFrame) == SEGMENT_CALLER_FRAME);
static_assert(offsetof(ThreadBlock, goroutine) == THREAD_GOROUTINE &&
              offsetof(ThreadBlock, segment) == THREAD_SEGMENT &&
              offsetof(ThreadBlock, systemStack) == THREAD_SYSTEM_STACK &&
              offsetof(ThreadBlock, savedContext) == THREAD_SAVED_CONTEXT &&
              offsetof(ThreadBlock, pins) == THREAD_PINS &&
              offsetof(ThreadBlock, stackLimit) == THREAD_STACK_LIMIT &&
              offsetof(ThreadBlock, yieldRequest) == THREAD_YIELD_REQUEST);
static_assert(THREAD_STACK_LIMIT == abi::stackLimitOffset && THREAD_YIELD_REQUEST == abi::yieldRequestOffset);

// NOLINTBEGIN(performance-no-int-to-ptr, clang-analyzer-core.*)
template <class T> LOWGO_INLINE T loadLocal(Word offset) {
  return *reinterpret_cast<volatile T __attribute__((address_space(257))) *>(offset);
}
template <class T> LOWGO_INLINE void storeLocal(Word offset, T value) {
  *reinterpret_cast<volatile T __attribute__((address_space(257))) *>(offset) = value;
}
// NOLINTEND(performance-no-int-to-ptr, clang-analyzer-core.*)

LOWGO_INLINE ThreadBlock *threadBlock() { return loadLocal<ThreadBlock *>(offsetof(ThreadBlock, self)); }

/// A pinned goroutine is not preempted, and its allocations start no collection. It must not park.
/// C++ code needs no pin against preemption, which happens only in Go code.
LOWGO_INLINE void pin() { storeLocal(THREAD_PINS, loadLocal<Word>(THREAD_PINS) + 1); }
LOWGO_INLINE void unpin() { storeLocal(THREAD_PINS, loadLocal<Word>(THREAD_PINS) - 1); }
LOWGO_INLINE bool isPinned() { return loadLocal<Word>(THREAD_PINS) != 0; }

LOWGO_INLINE bool isOnSystemStack() { return loadLocal<Segment *>(THREAD_SEGMENT)->limit == 0; }

/// Whether the running code may give up its worker, or stop for a collection.
LOWGO_INLINE bool mayPark() { return !isPinned() && !isOnSystemStack(); }

/// Runs a system call that keeps the worker and yet may block. The thread counts as at a safe point for
/// leaving solo mode meanwhile, though not for a collection.
template <class Call> LOWGO_INLINE auto whileAway(const Call &call) {
  threadBlock()->isAway.store(1, release);
  auto result = call();
  threadBlock()->isAway = 0;
  return result;
}

extern "C" void lowgo_callOnSystemStack(const void *argument, void (*function)(const void *));

/// Runs `action` on the thread's own large stack, where it can neither park nor call Go code.
template <class Action> LOWGO_INLINE void onSystemStack(const Action &action) {
  lowgo_callOnSystemStack(&action, [](const void *argument) { (*static_cast<const Action *>(argument))(); });
}

} // namespace lowgo::platform
