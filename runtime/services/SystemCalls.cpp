// System calls for package syscall, and the preparations for fork.
#include "platform/Signal.h"
#include "platform/Syscall.h"
#include "scheduler/Blocking.h"
#include "scheduler/Scheduler.h"
#include "scheduler/Seeded.h"
#include "scheduler/World.h"
#include "services/Services.h"

namespace lowgo::services {
namespace {

using platform::SystemCall;

bool isPrinting(const SystemCall &call) {
  return call.number == __NR_write && (call.arguments[0] == 1 || call.arguments[0] == 2);
}

/// What a seeded run and --leaks need to know of each call.
void announce(const SystemCall &call) {
  scheduler::stopIfMainHasEnded();
  if (platform::isSeeded() && !platform::isPinned())
    scheduler::seeded::noteSystemCall(call.number);
}

/// Asks a thread to make the call in `broadcast`.
constexpr int broadcastSignal = 33;

struct {
  const SystemCall *call;
  Int result;
  std::atomic<bool> isDone;
} broadcast{};

void onBroadcast(int, platform::SignalInfo *, platform::SignalContext *) {
  if (broadcast.call && broadcast.call->make() != broadcast.result)
    fatal("AllThreadsSyscall6 results differ between threads; runtime corrupted");
  broadcast.isDone = true;
}

void repeatOnThread(int thread) {
  Int process = platform::syscall(__NR_getpid);
  broadcast.isDone = false;
  // Signal 0 only asks whether the thread still exists.
  for (int signal = broadcastSignal; !broadcast.isDone; signal = 0) {
    if (platform::syscall(__NR_tgkill, process, thread, signal) < 0)
      return;
    platform::yieldProcessor();
  }
}

/// All threads that run goroutines have the same mask.
std::atomic<platform::SignalSet> maskOutsideFork;

/// Leaves a spare stack segment behind, so that a forked child can grow its stack without allocating.
LOWGO_NOINLINE void reserveStack() {
  Byte room[8 * kibibyte];
  asm volatile("" : : "r"(room) : "memory");
}

} // namespace

extern "C" Int lowgo_systemCall(const SystemCall *call) {
  announce(*call);
  // A forked child is pinned, and must leave the thread block that it shares with its parent alone.
  return platform::isPinned() ? call->make() : platform::whileAway([&] { return call->make(); });
}

extern "C" Int lowgo_blockingSystemCall(const SystemCall *call) {
  if (scheduler::hasMainEnded.load(relaxed) && isPrinting(*call)) [[unlikely]]
    return static_cast<Int>(call->arguments[2]);
  announce(*call);
  return scheduler::blockingSyscall(*call);
}

extern "C" Int lowgo_systemCallOnAllThreads(const SystemCall *call) {
  constexpr Int maxError = 4095;
  Int result = 0;
  scheduler::withWorldStopped([&] {
    result = broadcast.result = call->make();
    if (result < 0 && result >= -maxError)
      return;
    broadcast.call = call;
    platform::handleSignal(broadcastSignal, onBroadcast);
    scheduler::forEachThread([self = platform::syscall(__NR_gettid)](scheduler::Thread *thread) {
      if (scheduler::threadId(thread) != self)
        repeatOnThread(scheduler::threadId(thread));
    });
    broadcast.call = nullptr;
  });
  return result;
}

// The child runs Go code on the parent's stack and thread block until it calls execve.

extern "C" void lowgo_beforeFork() {
  announce({__NR_fork});
  platform::pin();
  reserveStack();
  maskOutsideFork = platform::setSignalMask(platform::allSignals);
}

extern "C" void lowgo_afterFork() {
  platform::setSignalMask(maskOutsideFork);
  platform::unpin();
}

extern "C" void lowgo_afterForkInChild() {
  removeSignalHandlers();
  platform::setSignalMask(maskOutsideFork);
}

} // namespace lowgo::services
