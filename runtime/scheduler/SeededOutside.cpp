// Where a seeded run meets what the seed cannot decide: the network, signals and other processes.
//
// A system call keeps the worker, so how long it takes changes nothing. Nor do pipes within the process.
// Anything else *exposes* the run. It says so, and from then on time runs at its real pace while a goroutine
// waits for the outside, since a jump would make every time-out win.
#include "abi/Checks.h"
#include "platform/Print.h"
#include "platform/Process.h"
#include "platform/Syscall.h"
#include "scheduler/Poller.h"
#include "scheduler/Scheduler.h"
#include "scheduler/Seeded.h"
#include "scheduler/Worker.h"

#include <asm/statfs.h>
#include <linux/magic.h>

namespace lowgo::scheduler::seeded {
namespace {

/// A timer beyond this is taken to be never due, so that the clocks cannot overflow.
constexpr Nanoseconds horizon = Nanoseconds{100} * 365 * 86400 * platform::second;

/// A system call loses the worker once it has lasted this many of the monitor's naps.
constexpr Int patientNaps = 20;
constexpr Nanoseconds patientNap = 25 * platform::millisecond;
constexpr Nanoseconds exposedNap = platform::millisecond;

std::atomic<bool> isExposed;
platform::Event exposure;
platform::Event returnFromCall;

bool isAnyWaitingOutside() {
  platform::Guard guard(shared.lock);
  return pollWaiters > 0 || shared.syscallsWithoutWorker > 0 || !shared.runnable.empty();
}

bool couldTimerHelp() {
  return std::ranges::any_of(currentWorker()->timers.heap.entries(),
                             [](const TimerHeap::Entry &entry) { return entry.timer != watchdog; });
}

void sleepInRealTime(Nanoseconds timeout) {
  Nanoseconds start = platform::realNow();
  if (pollWaiters > 0)
    pollAndReady(timeout);
  else
    returnFromCall.wait(timeout);
  platform::virtualClock.now += std::min(platform::realNow() - start, timeout);
}

} // namespace

LOWGO_ROOT const Timer *watchdog;

LOWGO_NOINLINE void noteOutside(const char *cause) {
  if (isExposed.exchange(true))
    return;
  platform::print(abi::outsideNotice, cause, ", so --seed ", seed(), " may not repeat it\n");
  exposure.signal();
}

void noteSystemCall(Int number) {
  switch (number) {
  case __NR_socket: return noteOutside("the network");
  case __NR_fork: return noteOutside("a child process");
  case __NR_getrandom: return noteOutside("the system's random numbers");
  case __NR_kill:
  case __NR_tgkill: return noteOutside("a signal");
  default: return;
  }
}

void notePolledDescriptor(int descriptor) {
  struct statfs system{};
  platform::syscall(__NR_fstatfs, descriptor, &system);
  if (system.f_type != PIPEFS_MAGIC || descriptor <= platform::standardError)
    noteOutside("a socket, terminal, named pipe or file of the kernel's");
}

void noteReturn() {
  // Any other call has exposed the run on losing the worker.
  noteOutside("a signal");
  returnFromCall.signal();
  if (isPollerStarted())
    interruptPoll();
}

bool awaitOutside(Nanoseconds nextTimer) {
  bool isAwaited = isAnyWaitingOutside();
  if (!isAwaited && !couldTimerHelp())
    reportDeadlock();
  if (nextTimer > horizon)
    sleepInRealTime(never);
  else if (isAwaited && isExposed && !hasMainEnded)
    sleepInRealTime(std::max<Nanoseconds>(nextTimer - platform::now(), 0));
  else
    return false;
  return true;
}

void monitor() {
  Worker *worker = shared.workers[0];
  for (Int naps = 0;;) {
    worker->seenSyscalls = worker->syscalls;
    exposure.wait(isExposed ? exposedNap : patientNap);
    bool isInSameCall = worker->status > Worker::Stopped && worker->seenSyscalls == worker->syscalls;
    naps = isInSameCall ? naps + 1 : 0;
    bool isInTheWay = goroutineCount() > 1 || earliestTimer() != never;
    if (naps >= (isExposed ? 1 : patientNaps) && isInTheWay) {
      noteOutside("a system call that had to wait");
      retakeFromSyscall(worker);
    }
  }
}

} // namespace lowgo::scheduler::seeded
