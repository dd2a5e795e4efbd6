// The ways in which a program dies: an unrecovered panic, a fatal error, a deadlock or a signal.
#include "panic/Panic.h"

#include "panic/Traceback.h"
#include "platform/Print.h"
#include "platform/Process.h"
#include "scheduler/Scheduler.h"
#include "scheduler/Worker.h"
#include "scheduler/World.h"

#include <csignal>
#include <linux/auxvec.h>

extern "C" {
lowgo::abi::Eface lowgo_describePanic(lowgo::abi::Eface) asm("runtime.describePanic");
void lowgo_printPanicValue(lowgo::abi::Eface) asm("runtime.printPanicValue");
}

namespace lowgo::panic {
namespace {

using abi::Panic;
using platform::Hex;
using platform::print;

/// GOTRACEBACK. Each level shows more than the one before.
enum class Level : std::uint8_t { None, Single, All, System, Crash };

struct CrashSignal {
  int number;
  const char *description;
};

constexpr CrashSignal crashSignals[] = {
    {SIGQUIT, "SIGQUIT: quit"},
    {SIGILL, "SIGILL: illegal instruction"},
    {SIGTRAP, "SIGTRAP: trace trap"},
    {SIGABRT, "SIGABRT: abort"},
    {SIGBUS, "SIGBUS: bus error"},
    {SIGFPE, "SIGFPE: floating-point exception"},
    {SIGSEGV, "SIGSEGV: segmentation violation"},
    {SIGSTKFLT, "SIGSTKFLT: stack fault"},
    {SIGSYS, "SIGSYS: bad system call"},
};

Level environmentLevel = Level::None;
Level level = Level::Single;
std::atomic<platform::ThreadBlock *> crashingThread;

Level parseLevel(std::string_view text) {
  if (text == "none" || text == "0")
    return Level::None;
  if (text == "all" || text == "1")
    return Level::All;
  if (text == "system" || text == "2")
    return Level::System;
  return text == "crash" ? Level::Crash : Level::Single;
}

[[noreturn]] void sleepForever() {
  for (;;)
    platform::sleepThread(platform::never);
}

/// Only the first thread to crash gets past this.
void beginCrash() {
  platform::pin();
  if (platform::ThreadBlock *first = nullptr;
      !crashingThread.compare_exchange_strong(first, platform::threadBlock())) {
    if (first == platform::threadBlock())
      platform::exitProcess(2);
    sleepForever();
  }
  scheduler::freezeTheWorld();
  platform::beginCrashOutput();
  platform::lockPrinting();
}

[[noreturn]] void finishCrash(Walk walkCurrent, bool showsAll) {
  if (level > Level::None) {
    if (scheduler::Goroutine *self = scheduler::current()) {
      print("\n");
      printGoroutine(self, walkCurrent);
    }
    if (showsAll || level >= Level::All)
      reportOtherGoroutines();
  }
  if (level == Level::Crash)
    platform::dieFromSignal(SIGABRT);
  platform::exitProcess(2);
}

const char *describeSignal(int signal) {
  const CrashSignal *known = std::ranges::find(crashSignals, signal, &CrashSignal::number);
  return known == std::end(crashSignals) ? "unexpected signal" : known->description;
}

void printFault(int signal, Word code, Word address, Word pc) {
  print("[signal ", describeSignal(signal), " code=", Hex{code}, " addr=", Hex{address}, " pc=", Hex{pc},
        "]\n");
}

/// Turns errors and Stringers into text, which runs the program's own code.
void describeValues(Panic *newest) {
  for (Panic *panic = newest; panic; panic = panic->older) {
    Panic *older = panic->older;
    if (older && older->value.type == panic->value.type && older->value.data == panic->value.data)
      older->isRepanicked = true;
    else if (!panic->isGoexit)
      panic->value = lowgo_describePanic(panic->value);
  }
}

void printPanics(const Panic *newest) {
  static platform::MappedVector<const Panic *> shown;
  for (const Panic *panic = newest; panic; panic = panic->older)
    if (!panic->isGoexit && !(panic->older && panic->older->isRepanicked))
      shown.push(panic);
  for (std::string_view indent; !shown.empty(); indent = "\t") {
    const Panic *panic = shown.pop();
    print(indent, "panic: ");
    lowgo_printPanicValue(panic->value);
    if (panic->isRecovered)
      print(panic->isRepanicked ? " [recovered, repanicked]" : " [recovered]");
    print("\n");
  }
}

/// Nil checks are explicit, so there was no signal. Tools that read gc's reports look for this line, though.
void printSignalOfNilDereference(const Panic *panic) {
  const auto frames = panic->trace();
  if (frames.size() > 1 && describeFrame(frames[0].pc - 1).function == "runtime.panicmem")
    printFault(SIGSEGV, SEGV_MAPERR, 0, frames[1].pc - 1);
}

bool isAnyPanicPending() {
  Int count = 0;
  for (scheduler::Worker *worker : scheduler::allWorkers())
    count += worker->panicBalance.load(relaxed);
  return count > 0;
}

} // namespace

void reportUnrecovered() {
  scheduler::stopIfMainHasEnded();
  Panic *newest = scheduler::current()->panics;
  describeValues(newest);
  beginCrash();
  printPanics(newest);
  printSignalOfNilDereference(newest);
  platform::onSystemStack(
      [&] { finishCrash([&](FrameVisitor visit) { walkUnwound(newest, visit); }, false); });
  __builtin_unreachable();
}

LOWGO_NOINLINE void fatalText(std::string_view message) {
  platform::onSystemStack([&] {
    beginCrash();
    print("fatal error: ", message, "\n");
    finishCrash([](FrameVisitor visit) { walkFrames(visit); }, !scheduler::current());
  });
  __builtin_unreachable();
}

void crashOnSignal(int signal, platform::SignalInfo *info, platform::SignalContext *context) {
  beginCrash();
  bool isFault = info->code > 0 && (signal == SIGSEGV || signal == SIGBUS);
  if (isFault) {
    print("unexpected fault address ", Hex{info->address}, "\nfatal error: fault\n");
    printFault(signal, info->code, info->address, context->rip);
  } else {
    print(describeSignal(signal), "\nPC=", Hex{context->rip}, " sigcode=", info->code, "\n");
  }
  finishCrash(
      [&](FrameVisitor visit) {
        walkFrom({context->rip + 1, context->rbp}, scheduler::current()->panics, visit);
      },
      !isFault || !scheduler::current());
}

void awaitOtherPanics() {
  // A deferred call may have woken main on the panic's way to its report.
  for (int attempt = 0; attempt < 1000 && isAnyPanicPending(); ++attempt) {
    scheduler::yield();
    platform::yieldProcessor();
  }
  if (crashingThread)
    sleepForever();
}

void setTraceback(std::string_view text) {
  level = std::max(parseLevel(text), environmentLevel);
  showsRuntime = level >= Level::System;
}

void initialize() {
  // Whoever starts a setuid program must not see its stacks.
  setTraceback(platform::auxiliaryValue(AT_SECURE) ? "none" : platform::environmentVariable("GOTRACEBACK"));
  environmentLevel = level;
  for (const CrashSignal &signal : crashSignals)
    platform::handleSignal(signal.number, crashOnSignal);
}

} // namespace lowgo::panic

void lowgo::fatal(const char *message) { panic::fatalText(message); }
