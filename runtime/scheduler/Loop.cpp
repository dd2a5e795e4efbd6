// The scheduling loop. It keeps no state, so a thread enters it afresh at the top of its system stack.
#include "scheduler/Poller.h"
#include "scheduler/Switch.h"

#include <utility>

namespace lowgo::scheduler {
namespace {

/// How long a worker without work looks for more before its thread sleeps. Each failure halves that, since it
/// may mean that the other workers are waiting for this one's processor, and each success doubles it.
constexpr Nanoseconds longestSearch = 64 * platform::microsecond;
constexpr int mostHalvings = 5;

std::atomic<Int> searchers;

[[noreturn]] void resume(Goroutine *goroutine) {
  for (Word attempts = 1;; ++attempts) {
    if (Context *context = claimContext(goroutine))
      jumpToContext(context);
    platform::backOff(attempts, 128);
  }
}

void giveUpWorker() {
  platform::Guard guard(shared.lock);
  handOffLocked(detachWorker());
}

/// The thread of a locked goroutine runs nothing else. Whoever finds that goroutine runnable brings it a
/// worker.
[[noreturn]] void awaitLockedGoroutine(Thread *self) {
  if (Worker *worker = currentWorker()) {
    if (worker->queue.peekNext() == self->lockedGoroutine && !isRetired(worker) && worker->queue.takeNext())
      resume(self->lockedGoroutine);
    giveUpWorker();
  }
  while (!self->offeredWorker)
    self->wakeUp.wait();
  attachWorker(self->offeredWorker.exchange(nullptr));
  awaitEndOfSolo();
  resume(self->lockedGoroutine);
}

void bringWorkerTo(Thread *thread) {
  thread->offeredWorker = detachWorker();
  thread->wakeUp.signal();
}

Goroutine *takeQueued(Worker *worker) {
  runDueTimers(worker);
  bool isGlobalsTurn = worker->switches.load(relaxed) % switchesPerVisit == 0;
  if (Goroutine *goroutine = isGlobalsTurn && !worker->queue.empty() ? takeGlobal(worker, 1) : nullptr)
    return goroutine;
  if (Goroutine *goroutine = takeLocal(worker))
    return goroutine;
  return takeGlobal(worker, RunQueue::capacity / 2);
}

/// Returns whether the worker now has something to do.
bool checkForEvents(Worker *worker) {
  if (pollWaiters.load(relaxed) > 0)
    pollAndReady(0);
  runAllDueTimers();
  return !worker->queue.empty() || shared.runnableCount.load(relaxed) > 0 || shared.isStopping.load(relaxed);
}

/// The same, after looking for a while. At most half of the busy workers look, since only the others make
/// work.
bool search(Worker *worker) {
  if (checkForEvents(worker))
    return true;
  ++searchers;
  bool hasFound = false;
  for (Nanoseconds end = platform::now() + (longestSearch >> worker->searchHalvings);
       !hasFound && 2 * searchers <= shared.busyWorkers && platform::now() < end;) {
    awaitEndOfSolo();
    if (Worker *victim = findStalledWorker())
      stealFrom(victim);
    hasFound = !worker->queue.empty() || checkForEvents(worker);
  }
  --searchers;
  worker->searchHalvings = std::clamp(worker->searchHalvings + (hasFound ? -1 : 1), 0, mostHalvings);
  return hasFound;
}

/// Null if the thread has given up its worker.
Goroutine *findRunnable() {
  if (platform::isSeeded())
    return seeded::findRunnable();
  Worker *worker = currentWorker();
  for (;;) {
    awaitEndOfSolo();
    if (shared.isStopping.load(relaxed))
      waitWhileStopped();
    if (isRetired(worker)) {
      giveUpWorker();
      return nullptr;
    }
    if (Goroutine *goroutine = takeQueued(worker))
      return goroutine;
    if (!search(worker) && goIdle())
      return nullptr;
  }
}

} // namespace

extern "C" void lowgo_schedule() {
  Thread *self = currentThread();
  if (self->hasEnded) {
    giveUpWorker();
    endThread();
  }
  if (self->lockedGoroutine)
    awaitLockedGoroutine(self);
  for (Goroutine *next = std::exchange(self->pending, nullptr);; next = findRunnable()) {
    if (next && !next->lockedThread)
      resume(next);
    if (next)
      bringWorkerTo(next->lockedThread);
    if (!currentWorker())
      waitForWorker();
  }
}

} // namespace lowgo::scheduler
