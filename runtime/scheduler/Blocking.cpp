// A blocking system call runs on the system stack, with the goroutine's registers saved for the collector.
#include "scheduler/Blocking.h"

#include "scheduler/Worker.h"

#include <utility>

namespace lowgo::scheduler {
namespace {

/// The lock is held.
[[noreturn]] void queueAndSchedule() {
  GoroutineList list;
  list.push(current());
  current()->context = std::exchange(platform::threadBlock()->savedContext, nullptr);
  setCurrent(nullptr);
  pushGlobalLocked(list);
  shared.lock.unlock();
  if (platform::isSeeded())
    seeded::noteReturn();
  lowgo_schedule();
}

/// Returns with a worker. If none is idle, it queues the goroutine instead, which goes on from its saved
/// context.
void regainWorker() {
  detachWorker();
  for (shared.lock.lock(); shared.isStopping; shared.lock.lock()) {
    shared.lock.unlock();
    waitWhileStopped();
  }
  --shared.syscallsWithoutWorker;
  if (Worker *worker = takeIdleWorkerLocked()) {
    attachWorker(worker);
    shared.lock.unlock();
    awaitEndOfSolo();
    return;
  }
  // The frames here lead to the goroutine's stack, which the profiler must not follow once it runs elsewhere.
  lowgo_enterSystemStack(queueAndSchedule);
}

} // namespace

Int blockingSyscall(const platform::SystemCall &call, bool lengthy) {
  if (!platform::mayPark()) [[unlikely]]
    return call.make();
  Int result = 0;
  platform::onSystemStack([&] {
    Worker *worker = currentWorker();
    Word mine = addressOf(currentThread());
    bump(worker->syscalls);
    worker->status.store(mine, release);
    if (lengthy)
      retakeFromSyscall(worker);
    currentThread()->isInSyscall = true;
    result = call.make();
    currentThread()->isInSyscall = false;
    if (!worker->status.compare_exchange_strong(mine, Worker::Running)) [[unlikely]]
      regainWorker();
  });
  return result;
}

} // namespace lowgo::scheduler
