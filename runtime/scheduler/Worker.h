// Threads, workers and the state that they share: the inside of the scheduler.
//
// A thread needs a *worker* to run goroutines, and there are GOMAXPROCS of those. Threads without one sleep,
// except for the *lookout*, which waits for timers and the poller on behalf of the idle workers and, while it
// is *watching*, also looks now and then for goroutines that a busy worker keeps waiting.
#pragma once

#include "heap/Cache.h"
#include "platform/ChaCha8.h"
#include "platform/Lock.h"
#include "scheduler/RunQueue.h"
#include "scheduler/Seeded.h"
#include "scheduler/TimerHeap.h"

namespace lowgo::scheduler {

using platform::Context;
using platform::Nanoseconds;
using platform::never;
using platform::Segment;

struct TimerQueue {
  platform::SpinLock lock;
  std::atomic<Nanoseconds> earliest = never;
  TimerHeap heap;
};

struct Worker {
  /// Any other status is the address of the Thread that holds the worker through a system call.
  enum Status : std::uint8_t { Idle, Running, Stopped };

  std::atomic<Word> switches;
  /// Counts the operations of sync.Mutex. A locked one counts twice, since the same code then runs at half
  /// speed.
  std::atomic<Word> lockTraffic;
  /// Counts time slices. A goroutine that runs as another's `next` shares that one's slice.
  std::atomic<Word> slices;
  RunQueue queue;

  Int index;
  int searchHalvings;
  Word nextGoroutineId;
  Word goroutineIdLimit;
  std::atomic<Int> goroutineBalance; ///< Created here, less those that ended here.

  std::atomic<Int> panicBalance; ///< Likewise for panics.

  alignas(cacheLineBytes) std::atomic<Word> status;
  std::atomic<Thread *> thread;
  std::atomic<Word> syscalls;
  std::atomic<bool> isSliceOver;

  alignas(cacheLineBytes) TimerQueue timers;

  /// What the monitor last saw.
  alignas(cacheLineBytes) Word seenSlices;
  Nanoseconds seenSlicesAt;
  Word seenSyscalls;
};

struct Thread {
  platform::ThreadBlock block;
  heap::Cache cache;

  Goroutine *lockedGoroutine;
  Goroutine *pending;  ///< Taken from a queue, and left for the scheduling loop to resume.
  Segment *spareStack; ///< That of the last goroutine to end here.
  abi::Panic *sparePanic;
  void *unwindCache;
  Context loopEntry; ///< Switching to this starts the scheduling loop afresh.

  platform::Event wakeUp;
  std::atomic<Worker *> offeredWorker;
  std::atomic<bool> isListedIdle;
  Thread *nextIdle;
  Thread *nextOfAll;
  std::atomic<int> id; ///< The kernel clears it when the thread has gone.
  bool hasEnded;
  bool isInSyscall;
  void (*main)();
  platform::ChaCha8 secureRandom;
};
static_assert(offsetof(Thread, cache) == heap::cacheOffset);

LOWGO_INLINE Thread *currentThread() { return reinterpret_cast<Thread *>(platform::threadBlock()); }
LOWGO_INLINE Worker *currentWorker() {
  return platform::loadLocal<Worker *>(offsetof(platform::ThreadBlock, worker));
}
LOWGO_INLINE void setCurrent(Goroutine *goroutine) { platform::storeLocal(THREAD_GOROUTINE, goroutine); }

constexpr Int maxWorkers = 1024;

/// Changed only under `lock`. The atomic fields are also read without it.
struct Shared {
  /// A worker is idle and nobody is watching, so whoever makes a goroutine runnable must call startWatching.
  alignas(cacheLineBytes) std::atomic<bool> needsWatching;
  std::atomic<bool> isStopping;
  std::atomic<Int> workerCount;
  std::atomic<Int> createdWorkers; ///< Those from workerCount on are retired, though their timers still fire.

  alignas(cacheLineBytes) platform::Mutex lock;
  GoroutineList runnable; ///< The global queue.
  std::atomic<Word> runnableCount;
  std::atomic<Int> idleWorkers;
  std::atomic<Int> busyWorkers;
  Int syscallsWithoutWorker;
  Thread *idleThreads;
  std::atomic<Thread *> lookout;
  bool isWatching;
  /// A timer that is due earlier must wake the lookout.
  std::atomic<Nanoseconds> lookoutDeadline;

  Worker *workers[maxWorkers];
};
extern Shared shared;

inline std::span<Worker *> allWorkers() { return {shared.workers, static_cast<Word>(shared.createdWorkers)}; }

inline bool isRetired(const Worker *worker) { return worker->index >= shared.workerCount.load(relaxed); }

// Park.cpp
/// Passes the current goroutine's locked thread, if it has one, to `target`.
void passThread(Goroutine *target);
/// After the world was stopped: moves the goroutine to another worker if GOMAXPROCS no longer allows this
/// one.
void leaveRetiredWorker();

// Switch.S
/// Abandons the current frames, and calls `main` at the top of the system stack.
extern "C" [[noreturn]] void lowgo_enterSystemStack(void (*main)());

// Thread.cpp
/// Gives the process's first thread its block, and calls `main` on its system stack.
[[noreturn]] void adoptFirstThread(void (*main)());
/// The caller holds the lock.
Thread *startThread(void (*main)(), Worker *offered);
[[noreturn]] void endThread();
/// Makes the thread's goroutine call into the scheduler at its next prologue or poll.
void requestYield(Thread *thread);

// Queues.cpp
void pushGlobal(GoroutineList &list);
void pushGlobalLocked(GoroutineList &list);
/// Moves up to `most` goroutines from the global queue to the worker, and returns the first.
Goroutine *takeGlobal(Worker *worker, Word most);
void pushLocal(Worker *worker, Goroutine *goroutine);
/// Readies what the poller woke: here if this thread has a worker, else through the global queue.
void readyAll(GoroutineList &list);
/// Watches the other workers for a few microseconds, and returns one that is keeping goroutines waiting.
Worker *findStalledWorker();
/// Moves some of the victim's goroutines to this thread's worker.
void stealFrom(Worker *victim);

// Idle.cpp. Those marked Locked need the lock.
/// Sets up the workers and the monitor, and gives this thread a worker.
void initialize(Int workers);
void attachWorker(Worker *worker);
Worker *detachWorker();
/// Null if there is none, or the world is stopping.
Worker *takeIdleWorkerLocked();
/// Gives up this thread's worker, unless the global queue has work after all.
bool goIdle();
/// Finds a thread for a worker that has lost its own, or makes the worker idle.
void handOffLocked(Worker *worker);
/// Wakes a sleeping thread, or starts one. `offered` may be null.
Thread *wakeThreadLocked(Worker *offered);
/// With the world stopped, or before it starts.
void resizeWorkersLocked(Int count);
/// Sleeps until this thread has a worker.
void waitForWorker();

// Lookout.cpp
void startWatching();
/// Appoints a lookout if one is needed.
void ensureLookoutLocked();
void interruptLookoutLocked();
void updateNeedsWatchingLocked();
/// Returns when this thread is no longer the lookout, perhaps with a worker.
void serveAsLookout();

LOWGO_INLINE void announceWork() {
  if (shared.needsWatching.load(relaxed)) [[unlikely]]
    startWatching();
}

// Solo.cpp
/// After a change in the number of busy workers. `newcomer` is the one that has just become busy, if any.
void updateSoloLocked(const Worker *newcomer);
/// A thread calls this, without the lock, before it uses a worker that it has just got. It also tells other
/// such threads that this one is at a safe point.
void awaitEndOfSolo();

// Loop.cpp
/// Finds a goroutine and runs it. On the system stack, with or without a worker.
extern "C" [[noreturn]] void lowgo_schedule();

// Timer.cpp
Nanoseconds earliestTimer();
void runDueTimers(Worker *owner);
void runAllDueTimers();

// Poller.cpp
bool isPollerStarted();
/// Only the lookout, or the worker of a seeded run, may give a timeout other than zero.
GoroutineList poll(Nanoseconds timeout);
void pollAndReady(Nanoseconds timeout);
void interruptPoll();

// World.cpp
/// Returns when the world runs again, and lends a hand meanwhile. On the system stack, with or without a
/// worker.
void waitWhileStopped();

/// For a crash: stops what can be stopped in a moment, without any lock, and never restarts it.
void freezeTheWorld();

// Monitor.cpp
/// Called about once a minute on a system stack, with a worker and no goroutine.
extern void (*chores)();
void startMonitorLocked();
void wakeMonitorLocked();
/// Takes the worker from a thread that is in a system call. False if it is in none.
bool retakeFromSyscall(Worker *worker);

// Goroutine.cpp
[[noreturn]] void runMainGoroutine(const abi::Closure *main);

} // namespace lowgo::scheduler
