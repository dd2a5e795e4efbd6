// How a goroutine gives up its worker: by waiting, by yielding, or by being preempted.
#include "scheduler/Switch.h"

#include <utility>

namespace lowgo::scheduler {

void passThread(Goroutine *target) {
  Goroutine *self = current();
  if (!self->lockedThread || target->lockedThread)
    return;
  target->lockedThread = std::exchange(self->lockedThread, nullptr);
  target->threadLocks = std::exchange(self->threadLocks, 0);
  target->lockedThread->lockedGoroutine = target;
}

LOWGO_NOINLINE void suspend() {
  Goroutine *self = current();
  switchContext(self, routeTo(chooseNext()));
}

LOWGO_NOINLINE void parkForever(WaitReason reason) {
  beginWait(reason);
  suspend();
  fatal("a goroutine that waits for ever was woken");
}

std::atomic<bool> hasMainEnded;

void stopIfMainHasEnded() {
  if (hasMainEnded.load(relaxed) && platform::mayPark()) [[unlikely]]
    parkForever(WaitReason::MainEnded);
}

LOWGO_NOINLINE void ready(Goroutine *goroutine) { readyNext(goroutine); }

void readyLast(Goroutine *goroutine) {
  endWait(goroutine);
  pushLocal(currentWorker(), goroutine);
  announceWork();
}

void readySuccessor(Goroutine *target) { current()->successor = target; }

void switchTo(Goroutine *target, WaitReason reason) {
  Goroutine *self = current();
  passThread(target);
  endWait(target);
  beginWait(reason);
  bool isHere = target->lockedThread == currentThread() || (!target->lockedThread && !self->lockedThread);
  if (Context *context = isHere ? claimContext(target) : nullptr) [[likely]] {
    switchContext(self, context);
    return;
  }
  readyNext(target);
  switchContext(self, routeTo(nullptr));
}

LOWGO_NOINLINE void yield() {
  if (platform::isSeeded())
    return seeded::yield();
  Goroutine *self = current();
  Worker *worker = currentWorker();
  if (worker->timers.earliest.load(relaxed) != never)
    platform::onSystemStack([worker] { runDueTimers(worker); });
  bump(worker->slices);
  Goroutine *next = chooseNext();
  // Taking the next one first spares the queues when there is none, and keeps this goroutine from being it.
  if (!next && !self->lockedThread && worker->queue.empty())
    next = takeGlobal(worker, RunQueue::capacity / 2);
  if (!next && worker->queue.empty() && shared.runnableCount.load(relaxed) == 0)
    return;
  GoroutineList list;
  list.push(self);
  pushGlobal(list);
  switchContext(self, routeTo(next));
}

LOWGO_NOINLINE void leaveRetiredWorker() {
  Goroutine *self = current();
  if (platform::isOnSystemStack() || !isRetired(currentWorker()))
    return;
  pushLocal(currentWorker(), self);
  switchContext(self, routeTo(nullptr));
}

/// For lowgo_poll, which has cleared the request.
extern "C" void lowgo_preempt() {
  std::atomic_thread_fence(std::memory_order_seq_cst);
  awaitEndOfSolo();
  if (shared.isStopping) {
    platform::onSystemStack([] { waitWhileStopped(); });
    leaveRetiredWorker();
  }
  Worker *worker = currentWorker();
  if (!worker->isSliceOver.exchange(false))
    return;
  // Two goroutines that keep waking each other share a slice, so neither may go first now.
  if (Goroutine *next = worker->queue.takeNext())
    pushLocal(worker, next);
  platform::onSystemStack([] { runAllDueTimers(); });
  // Nor may they keep the global queue waiting.
  if (Goroutine *waiting = takeGlobal(worker, 1))
    pushLocal(worker, waiting);
  yield();
}

void lockThread() {
  Goroutine *self = current();
  ++self->threadLocks;
  self->lockedThread = currentThread();
  self->lockedThread->lockedGoroutine = self;
}

void unlockThread() {
  Goroutine *self = current();
  if (self->threadLocks > 0 && --self->threadLocks == 0)
    std::exchange(self->lockedThread, nullptr)->lockedGoroutine = nullptr;
}

Int workerIndex() { return currentWorker()->index; }

Int workerCount() { return shared.workerCount.load(relaxed); }

} // namespace lowgo::scheduler
