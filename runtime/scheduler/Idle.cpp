// Workers and threads that have nothing to do, and how they are paired up again.
#include "heap/Heap.h"
#include "scheduler/Poller.h"
#include "scheduler/Scheduler.h"
#include "scheduler/Worker.h"

namespace lowgo::scheduler {
namespace {

bool isDeadlocked() {
  return shared.busyWorkers == 0 && shared.runnable.empty() && shared.syscallsWithoutWorker == 0 &&
         pollWaiters == 0 && earliestTimer() == never;
}

/// A seeded run's worker does its own waiting.
bool mayHaveWork(const Worker *worker) {
  return platform::isSeeded() || !worker->queue.empty() || !shared.runnable.empty();
}

void moveQueueToGlobalLocked(Worker *worker) {
  GoroutineList list;
  while (Goroutine *goroutine = worker->queue.pop())
    list.push(goroutine);
  if (Goroutine *next = worker->queue.takeNext())
    list.push(next);
  pushGlobalLocked(list);
}

void makeIdleLocked(Worker *worker) {
  if (isRetired(worker))
    moveQueueToGlobalLocked(worker);
  else
    ++shared.idleWorkers;
  worker->status = Worker::Idle;
  --shared.busyWorkers;
  updateSoloLocked(nullptr);
  // Work that was queued while no worker was idle has not been announced.
  if (!shared.runnable.empty() || (shared.idleWorkers == 1 && shared.busyWorkers > 0)) {
    shared.isWatching = true;
    interruptLookoutLocked();
  }
  updateNeedsWatchingLocked();
  if (isDeadlocked())
    reportDeadlock();
}

} // namespace

constinit Shared shared{};

void initialize(Int workers) {
  platform::Guard guard(shared.lock);
  shared.lookoutDeadline = never;
  resizeWorkersLocked(workers);
  attachWorker(takeIdleWorkerLocked());
  startMonitorLocked();
}

void attachWorker(Worker *worker) {
  if (platform::isSeeded() && worker->thread)
    seeded::takeOverFrom(worker->thread);
  worker->thread = currentThread();
  worker->isSliceOver.store(false, relaxed);
  bump(worker->slices);
  platform::threadBlock()->worker = worker;
}

Worker *detachWorker() {
  Worker *worker = currentWorker();
  platform::threadBlock()->worker = nullptr;
  return worker;
}

Worker *takeIdleWorkerLocked() {
  if (shared.idleWorkers == 0 || shared.isStopping)
    return nullptr;
  Worker *worker =
      *std::ranges::find_if(allWorkers(), [](Worker *worker) { return worker->status == Worker::Idle; });
  worker->status = Worker::Running;
  --shared.idleWorkers;
  ++shared.busyWorkers;
  updateSoloLocked(worker);
  updateNeedsWatchingLocked();
  wakeMonitorLocked();
  return worker;
}

bool goIdle() {
  platform::Guard guard(shared.lock);
  if (!shared.runnable.empty())
    return false;
  makeIdleLocked(detachWorker());
  // Here and not in waitForWorker, so that nobody wakes another thread for the post meanwhile.
  if (!shared.lookout)
    shared.lookout = currentThread();
  return true;
}

void handOffLocked(Worker *worker) {
  if (shared.isStopping) {
    // An idle worker has no queue. Restarting the world finds threads for the global one.
    moveQueueToGlobalLocked(worker);
  } else if (!isRetired(worker) && mayHaveWork(worker)) {
    wakeThreadLocked(worker);
    return;
  }
  makeIdleLocked(worker);
  ensureLookoutLocked();
}

Thread *wakeThreadLocked(Worker *offered) {
  Thread *thread = shared.idleThreads;
  if (!thread)
    return startThread(lowgo_schedule, offered);
  shared.idleThreads = thread->nextIdle;
  thread->offeredWorker = offered;
  thread->isListedIdle = false;
  thread->wakeUp.signal();
  return thread;
}

void waitForWorker() {
  Thread *self = currentThread();
  while (!currentWorker()) {
    if (Worker *offered = self->offeredWorker.exchange(nullptr)) {
      attachWorker(offered);
      awaitEndOfSolo();
      return;
    }
    if (shared.isStopping)
      waitWhileStopped();
    shared.lock.lock();
    bool isLookout = shared.lookout == self;
    if (!isLookout) {
      self->isListedIdle = true;
      self->nextIdle = shared.idleThreads;
      shared.idleThreads = self;
    }
    shared.lock.unlock();
    if (isLookout)
      serveAsLookout();
    while (self->isListedIdle)
      self->wakeUp.wait();
  }
}

void resizeWorkersLocked(Int count) {
  count = std::clamp<Int>(count, 1, maxWorkers);
  for (Int index = shared.createdWorkers; index < count; ++index) {
    shared.workers[index] = new (platform::mapMemory(sizeof(Worker))) Worker{};
    shared.workers[index]->index = index;
    ++shared.createdWorkers;
  }
  shared.workerCount = count;
  shared.idleWorkers = std::ranges::count_if(allWorkers().first(count),
                                             [](Worker *worker) { return worker->status == Worker::Idle; });
  updateNeedsWatchingLocked();
}

} // namespace lowgo::scheduler
