// os/signal. A handler sets the signal's bit in `pending` and wakes the one goroutine that receives them.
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
constexpr SignalSet neverInherited = setOf(Terminate, ChildEnded, UrgentData, WindowChange);
/// The kernel's own, and three that C libraries and AllThreadsSyscall use.
constexpr SignalSet reserved = setOf(Kill, Stop, 32, 33, 34);

std::atomic<SignalSet> wanted, pending;
/// The signals whose disposition the program has set, and those of them that were ignored before.
std::atomic<SignalSet> changed, inheritedIgnored;
std::atomic<int> runningHandlers;
std::atomic<std::uint32_t> arrivals;
std::atomic<bool> isReceiverIdle;
std::atomic<SampleTaker> takeSample;

void onSignal(int signal, platform::SignalInfo *info, platform::SignalContext *context) {
  SignalSet bit = bitOf(signal);
  bool isFault = (faults & bit) && info->code > 0;
  if (isFault && (memoryFaults & bit) && turnFaultIntoPanic(info->address, *context))
    return;
  if (SampleTaker taker = takeSample; signal == ProfilingAlarm && taker && taker(*info, *context))
    return;
  ++runningHandlers;
  if ((wanted & bit) && !isFault) {
    pending |= bit;
    ++arrivals;
    platform::futexWake(arrivals);
  } else if (crashing & bit) {
    panic::crashOnSignal(signal, info, context);
  } else if (killing & ~inheritedIgnored & bit) {
    platform::dieFromSignal(signal);
  }
  --runningHandlers;
}

void restoreDisposition(int signal) {
  if (inheritedIgnored & bitOf(signal))
    platform::ignoreSignal(signal);
  else if ((harmless | crashing) & bitOf(signal))
    platform::handleSignal(signal, onSignal);
  else
    platform::restoreDefaultAction(signal);
}

bool isAdjustable(Int signal) {
  return signal > 0 && signal < platform::signalCount && !(reserved & bitOf(signal));
}

template <class Action> void forEach(SignalSet signals, Action action) {
  for (; signals; signals &= signals - 1)
    action(std::countr_zero(signals) + 1);
}

} // namespace

void initializeSignals() { forEach(harmless | neverInherited, restoreDisposition); }

void interceptFaults() {
  static std::atomic<bool> isDone;
  if (isDone.load(acquire))
    return;
  forEach(memoryFaults, [](int signal) { platform::handleSignal(signal, onSignal); });
  isDone = true;
}

void interceptProfilingSignal(SampleTaker taker) {
  takeSample = taker;
  platform::handleSignal(ProfilingAlarm, onSignal);
}

void removeSignalHandlers() {
  forEach(harmless | crashing | changed, [](int signal) {
    if (!(changed & bitOf(signal)) || !platform::isSignalIgnored(signal))
      platform::restoreDefaultAction(signal);
  });
}

/// os/signal serialises its calls.
extern "C" void lowgo_setDisposition(int signal, Int disposition) {
  if (!isAdjustable(signal))
    return;
  SignalSet bit = bitOf(signal);
  if (!(changed.fetch_or(bit) & bit) && platform::isSignalIgnored(signal))
    inheritedIgnored |= bit;
  if (disposition == Notify) {
    wanted |= bit;
    platform::handleSignal(signal, onSignal);
    return;
  }
  wanted &= ~bit;
  if (disposition == Default)
    restoreDisposition(signal);
  else
    platform::ignoreSignal(signal);
}

extern "C" bool lowgo_isSignalIgnored(int signal) {
  return isAdjustable(signal) && platform::isSignalIgnored(signal);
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
  if (!(wanted & bitOf(BrokenPipe)) && !platform::isSignalIgnored(BrokenPipe))
    platform::dieFromSignal(BrokenPipe);
}

} // namespace lowgo::services
