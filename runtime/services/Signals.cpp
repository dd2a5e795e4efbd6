// os/signal. A handler sets the signal's bit in `pending` and wakes the one goroutine that receives them.
//
// As in gc, what the kernel does with a signal and what signal.Ignored reports are separate:
//
//   Notify        installs the handler, and the signal is no longer reported as ignored.
//   Ignore        has the kernel drop it, in children too, and it is reported as ignored.
//   Stop, Reset   undo only Notify. The handler stays, and does what the signal does by default. But
//                 SIGHUP and SIGINT go back to being dropped if Notify found them so, as under nohup.
#include "panic/Panic.h"
#include "platform/Syscall.h"
#include "scheduler/Blocking.h"
#include "scheduler/Scheduler.h"
#include "services/Services.h"

#include <linux/futex.h>

namespace lowgo::services {
namespace {

using platform::SignalSet;

enum Disposition : std::uint8_t { Default, Notify, Ignore };

constexpr SignalSet bitOf(Int signal) { return SignalSet{1} << (signal - 1); }
template <class... Signals> constexpr SignalSet setOf(Signals... signals) { return (bitOf(signals) | ...); }

enum Signal : std::uint8_t {
  Hangup = 1,
  Interrupt,
  Quit,
  IllegalInstruction,
  Trap,
  Abort,
  BusError,
  ArithmeticError,
  Kill,
  User1,
  SegmentationFault,
  User2,
  BrokenPipe,
  AlarmClock,
  Terminate,
  StackFault,
  ChildEnded,
  Stop = 19,
  UrgentData = 23,
  CpuLimit,
  FileSizeLimit,
  VirtualAlarm,
  ProfilingAlarm,
  WindowChange,
  InputOutput,
  PowerFailure,
  BadSystemCall,
  FirstRealTime = 35,
};

// What a signal does while the program does not ask for it. The rest keep the kernel's default.
/// These need a handler even so: for process 1 of a container, the kernel drops a signal that has none.
constexpr SignalSet killing = setOf(Hangup, Interrupt, Terminate);
constexpr SignalSet memoryFaults = setOf(BusError, SegmentationFault);
constexpr SignalSet faults = memoryFaults | setOf(IllegalInstruction, Trap, ArithmeticError, BadSystemCall);
constexpr SignalSet crashing = faults | setOf(Quit, Abort, StackFault);
/// These get a handler that does nothing, since child processes would inherit their being ignored.
constexpr SignalSet harmless = setOf(User1, User2, BrokenPipe, AlarmClock, CpuLimit, FileSizeLimit,
                                     VirtualAlarm, ProfilingAlarm, InputOutput, PowerFailure) |
                               -bitOf(FirstRealTime);
/// These get their default back if the parent had them ignored. Without ChildEnded no child can be waited
/// for.
constexpr SignalSet neverInherited = setOf(ChildEnded, UrgentData, WindowChange);
/// These stay ignored if the parent had them ignored.
constexpr SignalSet inherited = setOf(Hangup, Interrupt);
/// The runtime needs their handlers, so Ignore drops only those that a process sends.
constexpr SignalSet alwaysHandled = faults | setOf(StackFault, ProfilingAlarm);
/// The kernel's own, and three that C libraries and AllThreadsSyscall use.
constexpr SignalSet reserved = setOf(Kill, Stop, 32, 33, 34);

std::atomic<SignalSet> wanted, ignored, pending;
/// The signals that have a handler, and those that the kernel dropped when one was last to be installed.
std::atomic<SignalSet> handled, droppedBefore;
std::atomic<int> runningHandlers;
std::atomic<std::uint32_t> arrivals;
std::atomic<bool> isReceiverIdle;
std::atomic<SampleTaker> takeSample;

void onSignal(int signal, platform::SignalInfo *info, platform::SignalContext *context) {
  SignalSet bit = bitOf(signal);
  bool isFault = (faults & bit) && info->code > 0;
  if (isFault && (memoryFaults & bit) && turnFaultIntoPanic(info->address, *context))
    return;
  if (signal == ProfilingAlarm) {
    if (SampleTaker taker = takeSample)
      taker(*info, *context);
    return;
  }
  ++runningHandlers;
  if ((wanted & bit) && !isFault) {
    pending |= bit;
    ++arrivals;
    platform::futexWake(arrivals);
  } else if (isFault || (crashing & ~ignored & bit)) {
    panic::crashOnSignal(signal, info, context);
  } else if (killing & ~ignored & bit) {
    platform::dieFromSignal(signal);
  }
  --runningHandlers;
}

void installHandler(int signal) {
  handled |= bitOf(signal);
  platform::handleSignal(signal, onSignal);
}

void dropInKernel(int signal) {
  platform::ignoreSignal(signal);
  handled &= ~bitOf(signal);
}

void startNotifying(int signal) {
  SignalSet bit = bitOf(signal);
  wanted |= bit;
  ignored &= ~bit;
  if (!(handled & bit) && platform::isSignalIgnored(signal))
    droppedBefore |= bit;
  installHandler(signal);
}

void stopNotifying(int signal) {
  if (inherited & droppedBefore & bitOf(signal))
    dropInKernel(signal);
  wanted &= ~bitOf(signal);
}

void startIgnoring(int signal) {
  ignored |= bitOf(signal);
  if (alwaysHandled & bitOf(signal))
    installHandler(signal);
  else
    dropInKernel(signal);
  wanted &= ~bitOf(signal);
}

bool isAdjustable(Int signal) {
  return signal > 0 && signal < platform::signalCount && !(reserved & bitOf(signal));
}

template <class Action> void forEach(SignalSet signals, Action action) {
  for (; signals; signals &= signals - 1)
    action(std::countr_zero(signals) + 1);
}

} // namespace

void initializeSignals() {
  handled = crashing; // By panic::initialize.
  forEach(inherited, [](int signal) { ignored |= platform::isSignalIgnored(signal) ? bitOf(signal) : 0; });
  forEach((killing | harmless) & ~ignored, installHandler);
  forEach(neverInherited, platform::restoreDefaultAction);
}

void interceptFaults() {
  static std::atomic<bool> isDone;
  if (isDone.load(acquire))
    return;
  forEach(memoryFaults, installHandler);
  isDone = true;
}

void interceptProfilingSignal(SampleTaker taker) { takeSample = taker; }

void removeSignalHandlers() { forEach(handled, platform::restoreDefaultAction); }

/// os/signal serialises its calls.
extern "C" void lowgo_setDisposition(int signal, Int disposition) {
  if (!isAdjustable(signal))
    return;
  if (disposition == Notify)
    startNotifying(signal);
  else if (disposition == Ignore)
    startIgnoring(signal);
  else
    stopNotifying(signal);
}

extern "C" bool lowgo_isSignalIgnored(int signal) {
  return isAdjustable(signal) && (ignored & bitOf(signal));
}

extern "C" Int lowgo_receiveSignal() {
  // Serving a whole batch before the next keeps a frequent signal from starving the others.
  static SignalSet batch;
  while (!batch) {
    std::uint32_t seen = arrivals;
    isReceiverIdle = false;
    batch = pending.exchange(0);
    if (batch)
      break;
    isReceiverIdle = true;
    scheduler::blockingSyscall({__NR_futex, {addressOf(&arrivals), FUTEX_WAIT_PRIVATE, seen}},
                               /*lengthy=*/true);
  }
  int signal = std::countr_zero(batch) + 1;
  batch &= batch - 1;
  return signal;
}

/// Whether every signal that has arrived has been passed on. The order of the tests follows a signal's path.
extern "C" bool lowgo_areSignalsIdle() { return runningHandlers == 0 && pending == 0 && isReceiverIdle; }

/// A write to standard output or error found the pipe closed.
extern "C" void lowgo_brokenPipe() {
  if (!((wanted | ignored) & bitOf(BrokenPipe)))
    platform::dieFromSignal(BrokenPipe);
}

} // namespace lowgo::services
