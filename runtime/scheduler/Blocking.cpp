// A blocking system call runs on the system stack, with the goroutine's registers saved for the collector.
#include "scheduler/Blocking.h"

#include "scheduler/Worker.h"

#include <utility>

namespace lowgo::scheduler {
namespace {

SyscallResult enterKernel(Int number, const Word (&arguments)[6]) {
  Word third = arguments[2];
  register Word fourth asm("r10") = arguments[3];
  register Word fifth asm("r8") = arguments[4];
  register Word sixth asm("r9") = arguments[5];
  asm volatile("syscall"
               : "+a"(number), "+d"(third)
               : "D"(arguments[0]), "S"(arguments[1]), "r"(fourth), "r"(fifth), "r"(sixth)
               : "rcx", "r11", "memory");
  return {number, third};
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

} // namespace

SyscallResult blockingSyscall(Int number, const Word (&arguments)[6], bool lengthy) {
  if (platform::isPinned() || platform::isOnSystemStack()) [[unlikely]]
    return enterKernel(number, arguments);
  SyscallResult result;
  platform::onSystemStack([&] {
    Worker *worker = currentWorker();
    Word mine = addressOf(currentThread());
    bump(worker->syscalls);
    worker->status.store(mine, release);
    if (lengthy)
      retakeFromSyscall(worker);
    currentThread()->isInSyscall = true;
    result = enterKernel(number, arguments);
    currentThread()->isInSyscall = false;
    if (!worker->status.compare_exchange_strong(mine, Worker::Running)) [[unlikely]]
      regainWorker();
  });
  return result;
}

} // namespace lowgo::scheduler
