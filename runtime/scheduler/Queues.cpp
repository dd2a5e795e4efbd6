// Moving goroutines between the global queue and the workers, and stealing.
//
// Goroutines that hand work to each other every few nanoseconds run fastest on one core. So a thief first
// watches its victim for a moment, and takes only what is kept waiting.
#include "scheduler/Switch.h"

#include "platform/Random.h"

namespace lowgo::scheduler {
namespace {

constexpr Nanoseconds watchTime = 4 * platform::microsecond;
/// A ring that loses this many goroutines while it is watched is better left alone.
constexpr std::uint32_t briskDepartures = 12;

struct Sample {
  Worker *worker;
  Word switches;
  std::uint32_t departures;
  bool hadRing;

  bool isStalled() const {
    if (hadRing && worker->queue.ringSize() > 0)
      return worker->queue.departures() - departures < briskDepartures;
    return worker->switches.load(relaxed) == switches && !worker->queue.empty();
  }
};

void pushAllLocal(Worker *worker, GoroutineList &list) {
  while (Goroutine *goroutine = list.pop())
    pushLocal(worker, goroutine);
}

} // namespace

void pushGlobalLocked(GoroutineList &list) {
  shared.runnable.take(list);
  shared.runnableCount = shared.runnable.size();
}

void pushGlobal(GoroutineList &list) {
  shared.lock.lock();
  pushGlobalLocked(list);
  shared.lock.unlock();
  announceWork();
}

Goroutine *takeGlobal(Worker *worker, Word most) {
  if (shared.runnableCount.load(relaxed) == 0)
    return nullptr;
  Word room = RunQueue::capacity - worker->queue.ringSize();
  platform::Guard guard(shared.lock);
  Word share =
      std::min({shared.runnable.size() / shared.workerCount + 1, shared.runnable.size(), most, room + 1});
  Goroutine *first = shared.runnable.pop();
  for (; share > 1; --share)
    worker->queue.push(shared.runnable.pop());
  shared.runnableCount.store(shared.runnable.size(), relaxed);
  return first;
}

void pushLocal(Worker *worker, Goroutine *goroutine) {
  if (worker->queue.push(goroutine)) [[likely]]
    return;
  // On the system stack, so that the batch does not make a small stack grow.
  platform::onSystemStack([&] {
    GoroutineList overflow = worker->queue.takeHalf();
    overflow.push(goroutine);
    pushGlobal(overflow);
  });
}

void readyAll(GoroutineList &list) {
  if (list.empty())
    return;
  GoroutineList woken;
  while (Goroutine *goroutine = list.pop()) {
    endWait(goroutine);
    woken.push(goroutine);
  }
  Worker *worker = currentWorker();
  if (!worker) {
    pushGlobal(woken);
    return;
  }
  pushAllLocal(worker, woken);
  if (worker->queue.ringSize() > 1)
    announceWork();
}

Worker *findStalledWorker() {
  Sample samples[8];
  Word count = 0;
  std::span workers = allWorkers();
  Word start = platform::randomBelow(workers.size());
  for (Word i = 0; i < workers.size() && count < std::size(samples); ++i)
    if (Worker *worker = workers[(start + i) % workers.size()]; !worker->queue.empty())
      samples[count++] = {worker, worker->switches.load(relaxed), worker->queue.departures(),
                          worker->queue.ringSize() > 0};
  // Even with nothing to watch: each look takes the cache line from the worker that is looked at.
  for (Nanoseconds end = platform::now() + (count ? watchTime : watchTime / 4); platform::now() < end;)
    platform::relaxProcessor();
  for (const Sample &sample : std::span(samples, count))
    if (sample.isStalled())
      return sample.worker;
  return nullptr;
}

void stealFrom(Worker *victim) {
  GoroutineList loot = victim->queue.takeHalf();
  if (loot.empty())
    if (Goroutine *next = victim->queue.takeNext())
      loot.push(next);
  pushAllLocal(currentWorker(), loot);
}

} // namespace lowgo::scheduler
