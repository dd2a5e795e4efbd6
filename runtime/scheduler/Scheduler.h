// Starting, parking and waking goroutines.
//
// To wait: beginWait, publish the goroutine where its waker will find it (or release the lock under which
// that was done), then suspend. `ready` may come at any time after the publishing, even before the suspend.
// Between the two the goroutine must not allocate or call Go code. Stacks never move, so a wait record can be
// a local variable.
#pragma once

#include "platform/Lock.h"
#include "scheduler/Goroutine.h"

namespace lowgo::scheduler {

/// How package testing/synctest follows the goroutines whose `bubble` is set. None may park or allocate.
struct BubbleHooks {
  void (*started)(Goroutine *); ///< In `create`.
  void (*exited)(Goroutine *);
  void (*blocked)(Goroutine *); ///< In beginWait, with `waitReason` set, perhaps under channel locks.
  void (*woken)(Goroutine *);   ///< In `ready`, with `waitReason` still set.
};
extern BubbleHooks bubbleHooks;

LOWGO_INLINE void beginWait(WaitReason reason) {
  Goroutine *self = current();
  self->waitReason = reason;
  if (self->bubble) [[unlikely]]
    bubbleHooks.blocked(self);
}

/// Runs other goroutines until this one has been readied.
void suspend();

template <class Lock> void park(WaitReason reason, Lock &held) {
  beginWait(reason);
  held.unlock();
  suspend();
}

/// The same, for a wait on an object that reports can name.
template <class Lock> void parkOn(const void *awaited, WaitReason reason, Lock &held) {
  current()->setAwaited(awaited);
  park(reason, held);
  current()->setAwaited(nullptr);
}

[[noreturn]] void parkForever(WaitReason reason);

/// Makes a waiting or newly created goroutine the next to run on this worker.
/// For goroutines and timer callbacks; not for signal handlers.
void ready(Goroutine *goroutine);
/// The same, behind those that are runnable already.
void readyLast(Goroutine *goroutine);

/// A goroutine that will run a copy of the `size` bytes of `thunk` once it is readied or switched to.
/// It belongs to `bubble`, which may be null. A size of zero calls the func value `thunk` itself.
Goroutine *create(const abi::Closure *thunk, Word size, Bubble *bubble, Word createdAt);

/// Waits, and runs `target` at once in this goroutine's place. `target` is new or waiting, and takes over
/// this goroutine's locked thread, if it has one.
void switchTo(Goroutine *target, WaitReason reason);
/// The same, but not until this goroutine has ended.
void readySuccessor(Goroutine *target);

/// runtime.Gosched.
void yield();
/// Ends the goroutine without running deferred calls; see panic::goexit.
[[noreturn]] void exitGoroutine();

/// These nest. A goroutine that ends while locked takes its thread with it.
void lockThread();
void unlockThread();
/// Comes before the program locks a thread. What it then does to that thread reaches no other.
void prepareForThreadChanges();

/// The index of this goroutine's worker, below workerCount(). Stable while the goroutine is pinned.
Int workerIndex();
/// GOMAXPROCS.
Int workerCount();
void setWorkerCount(Int count);

/// Without the system ones.
Int goroutineCount();
/// Marks a new goroutine as the runtime's own.
void markAsSystem(Goroutine *goroutine);
Int threadCount();

/// debug.SetMaxStack and debug.SetMaxThreads.
extern std::atomic<Int> maxStackBytes;
extern std::atomic<Int> maxThreads;

/// Set while --leaks lets goroutines run on after the program's end. They must then have no effect outside.
extern std::atomic<bool> hasMainEnded;
/// Comes before such an effect, and parks the goroutine for good if it is too late.
void stopIfMainHasEnded();

/// Prints the report and exits, once no goroutine can run or waits for a timer, the poller or a system call.
/// Defined in diagnose/, above its caller.
[[noreturn]] void reportDeadlock();

} // namespace lowgo::scheduler
