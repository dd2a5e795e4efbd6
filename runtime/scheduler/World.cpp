// Stopping and restarting the world.
//
// A running goroutine stops where it is, at its next prologue or poll, and keeps its worker. A worker in a
// system call is made idle, and idle workers cannot be taken. Every thread that waits for the restart helps
// with the job that the stopper offers.
#include "scheduler/World.h"

#include "scheduler/Scheduler.h"
#include "scheduler/Worker.h"

#include "platform/Process.h"

namespace lowgo::scheduler {
namespace {

/// Most pauses are shorter than it takes to wake a sleeping thread twice.
constexpr Nanoseconds spinTime = 200 * platform::microsecond;

/// Changes with every offered job and every restart.
std::atomic<std::uint32_t> news;
std::atomic<Int> sleepers;
std::atomic<bool> isFrozen;

std::atomic<void (*)()> offeredJob;
std::atomic<Int> openPlaces;
std::atomic<Int> activeHelpers;

void publishNews() {
  ++news;
  if (sleepers > 0)
    platform::futexWake(news);
}

void awaitNews(std::uint32_t old) {
  bool hasOwnProcessor = shared.busyWorkers <= platform::process.processorCount;
  for (Nanoseconds end = platform::now() + spinTime; hasOwnProcessor && platform::now() < end;) {
    if (news != old)
      return;
    platform::relaxProcessor();
  }
  ++sleepers;
  platform::futexWait(news, old);
  --sleepers;
}

void helpIfWanted() {
  ++activeHelpers;
  if (auto *job = offeredJob.load(); job && --openPlaces >= 0)
    job();
  --activeHelpers;
}

/// Asks again each time, because a switch can overwrite the stack limit and a worker can change threads.
bool askOthersToStop() {
  awaitEndOfSolo();
  bool allStopped = true;
  for (Worker *worker : allWorkers()) {
    if (worker == currentWorker())
      continue;
    retakeFromSyscall(worker);
    if (Word status = worker->status; status == Worker::Idle || status == Worker::Stopped)
      continue;
    allStopped = false;
    if (Thread *thread = worker->thread)
      requestYield(thread);
  }
  return allStopped;
}

bool stopTheWorld(bool (*isStillNeeded)()) {
  for (shared.lock.lock(); shared.isStopping; shared.lock.lock()) {
    shared.lock.unlock();
    waitWhileStopped();
    if (isStillNeeded && !isStillNeeded())
      return false;
  }
  shared.isStopping = true;
  shared.lock.unlock();
  platform::waitUntil(askOthersToStop);
  return true;
}

void restartTheWorld() {
  shared.lock.lock();
  shared.isStopping = isFrozen.load();
  // Here and not by their own threads, so that the next stop must wait for them to run.
  for (Worker *worker : allWorkers())
    if (worker->status == Worker::Stopped)
      worker->status = Worker::Running;
  if (!shared.runnable.empty() ||
      std::ranges::any_of(allWorkers(), [](Worker *worker) { return !worker->queue.empty(); }))
    shared.isWatching = true;
  updateNeedsWatchingLocked();
  if (shared.isWatching)
    interruptLookoutLocked();
  ensureLookoutLocked();
  shared.lock.unlock();
  publishNews();
}

} // namespace

void waitWhileStopped() {
  Worker *worker = currentWorker();
  if (worker) {
    platform::Guard guard(shared.lock);
    if (!shared.isStopping)
      return;
    worker->status = Worker::Stopped;
  }
  for (std::uint32_t seen = news; worker ? worker->status == Worker::Stopped : shared.isStopping.load();
       seen = news) {
    helpIfWanted();
    awaitNews(seen);
  }
}

void withWorldStopped(FunctionRef<void()> action, bool (*isStillNeeded)()) {
  platform::onSystemStack([&] {
    if (!stopTheWorld(isStillNeeded))
      return;
    action();
    restartTheWorld();
  });
  leaveRetiredWorker();
}

void runInParallel(void (*job)(), Int helpers) {
  if (helpers > 0) {
    openPlaces = helpers;
    offeredJob = job;
    publishNews();
    platform::Guard guard(shared.lock);
    Int missing = helpers - (shared.busyWorkers - 1);
    if (missing > 0 && shared.lookout) {
      interruptLookoutLocked();
      --missing;
    }
    // A thread that was woken for the last job may not be listed as idle again yet.
    for (; missing > 0 && (shared.idleThreads || threadCount() < helpers + 2); --missing)
      wakeThreadLocked(nullptr);
  }
  job();
  offeredJob = nullptr;
  platform::waitUntil([] { return activeHelpers == 0; });
}

void freezeTheWorld() {
  isFrozen = true;
  shared.isStopping = true;
  for (int attempt = 0; attempt < 10 && shared.busyWorkers > (currentWorker() ? 1 : 0); ++attempt) {
    bool anyRunning = false;
    for (Worker *worker : allWorkers())
      if (worker != currentWorker() && worker->status == Worker::Running && worker->thread) {
        requestYield(worker->thread);
        anyRunning = true;
      }
    if (!anyRunning)
      return;
    platform::sleepThread(200 * platform::microsecond);
  }
}

void setWorkerCount(Int count) {
  withWorldStopped([count] {
    platform::Guard guard(shared.lock);
    resizeWorkersLocked(count);
  });
}

Context *contextOf(Goroutine *goroutine) {
  Context *context = goroutine->context;
  if (!context)
    forEachThread([&](Thread *thread) {
      if (thread->block.goroutine == goroutine)
        context = thread->block.savedContext;
    });
  return context;
}

} // namespace lowgo::scheduler
