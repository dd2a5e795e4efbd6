// A goroutine's record, and the reasons for which one waits.
#pragma once

#include "platform/ThreadBlock.h"

namespace lowgo::scheduler {

struct Thread;
/// A testing/synctest bubble, which services/ defines.
struct Bubble;

/// Those from `firstDurableWait` on count as durably blocked in a bubble.
enum class WaitReason : std::uint8_t {
  None,
  ChanReceive,
  ChanSend,
  Select,
  IOWait,
  Semacquire,
  MutexLock,
  RWMutexRLock,
  RWMutexLock,
  WaitGroupWait,
  FinalizerWait,
  CleanupWait,
  MainEnded,
  ChanReceiveNil,
  ChanSendNil,
  SelectNoCases,
  Sleep,
  CondWait,
  Coroutine,
  SynctestRun,
  SynctestWait,
  DurableChanReceive,
  DurableChanSend,
  DurableSelect,
  DurableWaitGroupWait,
};
constexpr WaitReason firstDurableWait = WaitReason::ChanReceiveNil;

/// As tracebacks show it.
const char *describe(WaitReason reason);

enum class Phase : std::uint8_t { Dead, Unstarted, Started };

constexpr Word mainGoroutineId = 1;

/// Only a seeded run has these; see Strategy.h.
using Priority = std::int32_t;

/// The record is reused once the goroutine has ended. The collector scans all of it.
struct alignas(cacheLineBytes) Goroutine {
  /// Null while it runs, and until it first does. Storing it lets another thread resume the goroutine.
  std::atomic<platform::Context *> context;
  Goroutine *link; ///< For the one GoroutineList that it is in.
  Thread *lockedThread;
  Bubble *bubble; ///< Inherited by the goroutines that it starts.
  Phase phase;
  WaitReason waitReason;
  bool isSystem; ///< Left out of the count, and of most tracebacks.
  std::uint32_t threadLocks;
  abi::DeferRecord *defers; ///< The low 16 bits of a `kind` are the bytes for the collector to scan.
  void *stampedCode;        ///< The function that may recover `stampedPanic`.
  abi::Panic *stampedPanic;

  /// Holds the thunk until the goroutine starts, and then its waiter in a channel operation, and `awaited`.
  Word scratch[8];

  abi::Panic *panics;   ///< Newest first.
  Goroutine *successor; ///< Readied when this one has ended.
  Word id;
  Word parentId;
  std::uint32_t createdAt; ///< The return address of the go statement's call.
  Priority priority;
  abi::GoSite *site;
  void *labels;  ///< For services; inherited.
  void *service; ///< For services; starts null.

  /// For reports: the channel, select, semaphore or ticket list that `waitReason` speaks of. It keeps that
  /// alive, so the goroutine clears it on waking.
  LOWGO_INLINE const void *awaited() const { return pointerTo(scratch[7]); }
  LOWGO_INLINE void setAwaited(const void *object) { scratch[7] = addressOf(object); }
};
static_assert(offsetof(Goroutine, context) == GOROUTINE_CONTEXT);

/// Null in a timer's or the poller's callback.
LOWGO_INLINE Goroutine *current() { return platform::loadLocal<Goroutine *>(THREAD_GOROUTINE); }

/// A first-in, first-out list.
class GoroutineList {
public:
  bool empty() const { return !first; }
  Word size() const { return count; }

  void push(Goroutine *goroutine) {
    goroutine->link = nullptr;
    (first ? last->link : first) = goroutine;
    last = goroutine;
    ++count;
  }
  /// Null if the list is empty.
  Goroutine *pop() {
    Goroutine *goroutine = first;
    if (goroutine) {
      first = goroutine->link;
      --count;
    }
    return goroutine;
  }
  /// Moves all of `other` to the end.
  void take(GoroutineList &other) {
    if (other.empty())
      return;
    (first ? last->link : first) = other.first;
    last = other.last;
    count += other.count;
    other = {};
  }

private:
  Goroutine *first = nullptr;
  Goroutine *last = nullptr;
  Word count = 0;
};

} // namespace lowgo::scheduler
