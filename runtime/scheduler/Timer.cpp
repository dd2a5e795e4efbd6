// Each worker has a queue for the timers started on it, but any worker may fire them.
#include "scheduler/Scheduler.h"
#include "scheduler/Switch.h"

namespace lowgo::scheduler {
namespace {

/// When very many are due, the goroutines that one batch wakes run while they are still in the cache.
constexpr Word timersPerBatch = switchesPerVisit;

void removeLocked(TimerQueue &queue, Timer *timer) {
  queue.heap.remove(timer);
  queue.earliest.store(queue.heap.earliest(), relaxed);
  timer->queue.store(nullptr, release);
}

LOWGO_NOINLINE void fireDue(TimerQueue &queue, Nanoseconds now, Word most) {
  // The goroutine on whose behalf this runs, if any, has nothing to do with the timers.
  Goroutine *bystander = current();
  setCurrent(nullptr);
  for (queue.lock.lock(); most > 0 && queue.heap.earliest() <= now; --most, queue.lock.lock()) {
    Timer *timer = queue.heap.first();
    auto *fire = timer->fire;
    Word sequence = timer->sequence;
    removeLocked(queue, timer);
    __builtin_prefetch(queue.heap.first());
    queue.lock.unlock();
    fire(timer, sequence, now);
  }
  queue.lock.unlock();
  setCurrent(bystander);
}

LOWGO_NOINLINE void alertLookout(Nanoseconds when) {
  platform::onSystemStack([when] {
    platform::Guard guard(shared.lock);
    shared.lookoutDeadline = std::min(when, shared.lookoutDeadline.load());
    interruptLookoutLocked();
    ensureLookoutLocked();
  });
}

} // namespace

void startTimer(Timer *timer, Nanoseconds when, Word sequence) {
  stopTimer(timer);
  // Even a timer that is never due keeps the deadlock report silent.
  when = std::min(when, never - 1);
  TimerQueue &queue = (currentWorker() ? currentWorker() : shared.workers[0])->timers;
  queue.lock.lock();
  timer->sequence = sequence;
  timer->queue.store(&queue, relaxed);
  bool isEarliest = when < queue.heap.earliest();
  queue.heap.insert(timer, when);
  if (isEarliest)
    queue.earliest = when;
  queue.lock.unlock();
  if (isEarliest && when < shared.lookoutDeadline && (shared.idleWorkers > 0 || shared.lookout))
    alertLookout(when);
}

bool stopTimer(Timer *timer) {
  TimerQueue *queue = timer->queue.load(acquire);
  if (!queue)
    return false;
  platform::Guard guard(queue->lock);
  bool isPending = timer->queue.load(relaxed) == queue;
  if (isPending)
    removeLocked(*queue, timer);
  return isPending;
}

void sleep(Nanoseconds duration) {
  if (duration <= 0)
    return;
  Timer timer{};
  timer.fire = [](Timer *, Word sleeper, Nanoseconds) { ready(pointerTo<Goroutine>(sleeper)); };
  Nanoseconds when = platform::after(platform::now(), duration);
  beginWait(WaitReason::Sleep);
  startTimer(&timer, when, addressOf(current()));
  suspend();
}

LOWGO_NOINLINE Nanoseconds earliestTimer() {
  Nanoseconds earliest = never;
  for (Worker *worker : allWorkers())
    earliest = std::min(earliest, worker->timers.earliest.load());
  return earliest;
}

void runDueTimers(Worker *owner) {
  if (Nanoseconds earliest = owner->timers.earliest.load(relaxed); earliest != never)
    if (Nanoseconds now = platform::now(); earliest <= now)
      fireDue(owner->timers, now, timersPerBatch);
}

void runAllDueTimers() {
  if (earliestTimer() == never)
    return;
  Nanoseconds now = platform::now();
  for (Worker *worker : allWorkers())
    if (worker->timers.earliest.load(relaxed) <= now)
      fireDue(worker->timers, now, timersPerBatch);
}

} // namespace lowgo::scheduler
