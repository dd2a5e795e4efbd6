// The lookout: the one sleeping thread that notices when an idle worker is needed.
//
// Waking a thread costs far more than a switch, so readying a goroutine wakes the lookout only if it is not
// watching already. It keeps watching, with naps in between, for as long as the busy workers keep switching.
//
// `ready` has no fence between queueing and its look at needsWatching. So the lookout takes one more look a
// while after it has stopped watching, and the monitor checks as well.
#include "scheduler/Worker.h"

namespace lowgo::scheduler {
namespace {

constexpr Nanoseconds shortestNap = 20 * platform::microsecond;
constexpr Nanoseconds longestNap = 320 * platform::microsecond;

std::atomic<bool> isInPoller;

/// Follows how busy the workers are, to decide how long to sleep.
class Watch {
public:
  /// The caller holds the lock.
  Nanoseconds nextNap() {
    Word switches = 0;
    bool isQueued = false;
    for (Worker *worker : allWorkers()) {
      switches += worker->switches.load(relaxed);
      isQueued |= !worker->queue.empty();
    }
    bool isQuiet = !isQueued && (switches == lastSwitches || shared.busyWorkers == 0);
    lastSwitches = switches;
    bool wasWatching = shared.isWatching;
    shared.isWatching = isQueued || (wasWatching && !isQuiet);
    updateNeedsWatchingLocked();
    if (!shared.isWatching) {
      nap = shortestNap / 2;
      return wasWatching && shared.busyWorkers > 0 ? longestNap : never;
    }
    return nap = std::min(2 * nap, longestNap);
  }

private:
  Word lastSwitches = 0;
  Nanoseconds nap = shortestNap / 2;
};

GoroutineList sleepUntil(Nanoseconds deadline) {
  Nanoseconds timeout = deadline == never ? never : deadline - platform::now();
  platform::Event &wakeUp = currentThread()->wakeUp;
  GoroutineList woken;
  if (timeout <= 0)
    return woken;
  if (!isPollerStarted()) {
    wakeUp.wait(timeout);
    return woken;
  }
  isInPoller = true;
  if (!wakeUp.consume())
    woken = poll(timeout);
  isInPoller = false;
  wakeUp.consume();
  return woken;
}

/// Leaves the post, with a worker if one is idle.
void stepDown(bool foundQueuedWork) {
  platform::Guard guard(shared.lock);
  if (Worker *worker = takeIdleWorkerLocked())
    attachWorker(worker);
  shared.lookout = nullptr;
  shared.lookoutDeadline = never;
  shared.isWatching = foundQueuedWork || (shared.isWatching && shared.busyWorkers > 1);
  updateNeedsWatchingLocked();
  ensureLookoutLocked();
}

} // namespace

void updateNeedsWatchingLocked() {
  bool needed = shared.idleWorkers > 0 && !shared.isWatching;
  if (shared.needsWatching.load(relaxed) != needed)
    shared.needsWatching = needed;
}

LOWGO_NOINLINE void ensureLookoutLocked() {
  if (!shared.lookout && shared.idleWorkers > 0 && !shared.isStopping &&
      (shared.isWatching || isPollerStarted() || earliestTimer() != never))
    shared.lookout = wakeThreadLocked(nullptr);
}

LOWGO_NOINLINE void interruptLookoutLocked() {
  Thread *lookout = shared.lookout;
  if (!lookout)
    return;
  lookout->wakeUp.signal();
  if (isInPoller.exchange(false))
    interruptPoll();
}

LOWGO_NOINLINE void startWatching() {
  platform::onSystemStack([] {
    platform::Guard guard(shared.lock);
    if (!shared.needsWatching)
      return;
    shared.isWatching = true;
    updateNeedsWatchingLocked();
    interruptLookoutLocked();
    ensureLookoutLocked();
  });
}

void serveAsLookout() {
  Watch watch;
  GoroutineList woken;
  Worker *victim = nullptr;
  for (;;) {
    if (shared.isStopping)
      waitWhileStopped();
    shared.lookoutDeadline = never;
    Nanoseconds timer = earliestTimer();
    if (!woken.empty() || shared.runnableCount > 0 || shared.idleWorkers == 0 ||
        (timer != never && timer <= platform::now()))
      break;
    if (shared.busyWorkers > 0 && (victim = findStalledWorker()))
      break;
    shared.lock.lock();
    Nanoseconds nap = shared.runnable.empty() ? watch.nextNap() : 0;
    Nanoseconds deadline = nap == never ? timer : std::min(timer, platform::now() + nap);
    shared.lookoutDeadline = std::min(deadline, shared.lookoutDeadline.load());
    shared.lock.unlock();
    woken = sleepUntil(deadline);
  }
  stepDown(victim || shared.runnableCount > 0);
  if (currentWorker())
    awaitEndOfSolo();
  readyAll(woken);
  if (victim && currentWorker())
    stealFrom(victim);
}

} // namespace lowgo::scheduler
