// Moving goroutines between the global queue and the workers, and stealing.
//
// Goroutines that hand work to each other every few nanoseconds run fastest on one core. So a thief first
// watches its victim for a moment, and takes only what is kept waiting.
#include "scheduler/Switch.h"

#include "platform/Process.h"
#include "platform/Random.h"

namespace lowgo::scheduler {
namespace {

constexpr Nanoseconds watchTime = 4 * platform::microsecond;

/// A worker that switches this often while it is watched is running goroutines that talk to each other.
constexpr Word briskSwitches = 8;
/// And locked instructions, of about 5 ns each, would take as long again as the work between this many.
constexpr Word briskLocks = 800;
/// Such goroutines may yet be independent groups, so now and then some are stolen. If they are not, they soon
/// wake each other back onto one worker.
constexpr Nanoseconds trialInterval = 4 * platform::millisecond;

std::atomic<Nanoseconds> nextTrial;

bool isTrialDue() {
  Nanoseconds now = platform::now();
  Nanoseconds due = nextTrial.load(relaxed);
  return now >= due && nextTrial.compare_exchange_strong(due, now + trialInterval);
}

struct Sample {
  Worker *worker;
  Word switches;
  Word lockTraffic;
  bool hadRing;

  bool isStalled() const {
    Word recentSwitches = worker->switches.load(relaxed) - switches;
    Int otherCores = std::min<Int>(shared.workerCount, platform::process.processorCount) - 1;
    // Solo mode saves more than the other workers could add.
    if (worker->lockTraffic.load(relaxed) - lockTraffic > briskLocks * otherCores)
      return isTrialDue();
    if (!hadRing || worker->queue.ringSize() == 0)
      return recentSwitches == 0 && !worker->queue.empty();
    return recentSwitches < briskSwitches || isTrialDue();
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

LOWGO_NOINLINE void pushGlobal(GoroutineList &list) {
  shared.lock.lock();
  pushGlobalLocked(list);
  shared.lock.unlock();
  announceWork();
}

LOWGO_NOINLINE Goroutine *takeGlobal(Worker *worker, Word most) {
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

LOWGO_NOINLINE void pushLocal(Worker *worker, Goroutine *goroutine) {
  if (platform::isSeeded())
    return seeded::makeRunnable(goroutine);
  if (worker->queue.push(goroutine)) [[likely]]
    return;
  // On the system stack, so that the batch does not make a small stack grow.
  platform::onSystemStack([&] {
    GoroutineList overflow = worker->queue.takeHalf();
    overflow.push(goroutine);
    pushGlobal(overflow);
  });
}

LOWGO_NOINLINE void readyAll(GoroutineList &list) {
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
      samples[count++] = {worker, worker->switches.load(relaxed), worker->lockTraffic.load(relaxed),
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
