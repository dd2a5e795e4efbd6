// The monitor: a thread without a worker that ends time slices, takes workers from lasting system calls, and
// polls when no worker has time to. While all workers are idle it wakes only for its chores.
#include "scheduler/Poller.h"
#include "scheduler/Worker.h"

namespace lowgo::scheduler {
namespace {

constexpr Nanoseconds timeSlice = 10 * platform::millisecond;
constexpr Nanoseconds shortestDelay = 20 * platform::microsecond;
constexpr Nanoseconds longestDelay = timeSlice / 2;
/// How late a timer may be before it cuts a time slice short.
constexpr Nanoseconds timerPatience = platform::millisecond;

constexpr Nanoseconds choreInterval = 60 * platform::second;

platform::Event wakeUp;
bool isAsleep;

bool isInSyscall(const Worker *worker) { return worker->status.load(relaxed) > Worker::Stopped; }

/// For at most `timeout`. Returns whether a worker is busy.
bool sleepWhileIdle(Nanoseconds timeout) {
  if (shared.busyWorkers > 0)
    return true;
  shared.lock.lock();
  bool sleeps = isAsleep = shared.busyWorkers == 0;
  shared.lock.unlock();
  return !sleeps || wakeUp.wait(timeout);
}

/// Borrows a worker, if one is idle.
void doChores() {
  shared.lock.lock();
  Worker *worker = takeIdleWorkerLocked();
  shared.lock.unlock();
  if (!worker)
    return;
  attachWorker(worker);
  awaitEndOfSolo();
  chores();
  platform::Guard guard(shared.lock);
  handOffLocked(detachWorker());
}

/// Returns whether any worker was handed on.
bool retakeLastingSyscalls() {
  bool any = false;
  for (Worker *worker : allWorkers()) {
    any |= isInSyscall(worker);
    worker->seenSyscalls = worker->syscalls.load(relaxed);
  }
  if (!any)
    return false;
  wakeUp.wait(shortestDelay);
  bool retook = false;
  for (Worker *worker : allWorkers())
    if (worker->seenSyscalls == worker->syscalls.load(relaxed))
      retook |= retakeFromSyscall(worker);
  return retook;
}

void endLongSlices(Nanoseconds now) {
  bool isTimerLate = shared.idleWorkers == 0 && earliestTimer() <= now - timerPatience;
  for (Worker *worker : allWorkers()) {
    Word slices = worker->slices.load(relaxed);
    if (slices != worker->seenSlices || worker->status == Worker::Idle) {
      worker->seenSlices = slices;
      worker->seenSlicesAt = now;
    }
    Thread *thread = worker->thread;
    if (thread && worker->status != Worker::Idle &&
        (isTimerLate || now - worker->seenSlicesAt >= timeSlice)) {
      worker->isSliceOver = true;
      requestYield(thread);
      isTimerLate = false;
    }
    if (!worker->queue.empty())
      announceWork();
  }
}

[[noreturn]] void monitor() {
  Nanoseconds choresDue = platform::now() + choreInterval;
  for (Nanoseconds delay = longestDelay;;) {
    Nanoseconds timer = shared.idleWorkers == 0 ? earliestTimer() : never;
    wakeUp.wait(std::min(delay, std::max<Nanoseconds>(timer - platform::now(), 0) + timerPatience));
    if (platform::now() >= choresDue) {
      doChores();
      choresDue = platform::now() + choreInterval;
    }
    if (!sleepWhileIdle(choresDue - platform::now()))
      continue;
    delay = retakeLastingSyscalls() ? shortestDelay : std::min(delay + delay / 4, longestDelay);
    endLongSlices(platform::now());
    if (pollWaiters > 0 && !shared.lookout)
      pollAndReady(0);
  }
}

} // namespace

void (*chores)();

void startMonitorLocked() { startThread(platform::isSeeded() ? seeded::monitor : monitor, nullptr); }

void wakeMonitorLocked() {
  if (isAsleep)
    wakeUp.signal();
  isAsleep = false;
}

bool retakeFromSyscall(Worker *worker) {
  Word status = worker->status;
  if (status <= Worker::Stopped || !worker->status.compare_exchange_strong(status, Worker::Running))
    return false;
  platform::Guard guard(shared.lock);
  ++shared.syscallsWithoutWorker;
  handOffLocked(worker);
  return true;
}

} // namespace lowgo::scheduler
