// The start and end of the program, and what the kernel and the link step gave it.
#include "platform/Process.h"

#include "abi/Program.h"
#include "diagnose/Leaks.h"
#include "panic/Panic.h"
#include "platform/Print.h"
#include "platform/Seeded.h"
#include "scheduler/Scheduler.h"
#include "services/Services.h"

namespace lowgo::services {
namespace {

using platform::process;

abi::String fromC(const char *text) { return text ? toGo(text) : abi::String{}; }

} // namespace

extern "C" void lowgo_startServices() {
  initializeSignals();
  if (platform::isSeeded() || platform::parseCount(platform::environmentVariable("GOMAXPROCS"), 0) > 0)
    return;
  if (Int workers = defaultWorkerCount(); workers != scheduler::workerCount())
    scheduler::setWorkerCount(workers);
}

extern "C" Span lowgo_initializers() {
  return {abi::lowgo_initializers_start, abi::lowgo_initializers_end - abi::lowgo_initializers_start};
}

extern "C" void lowgo_finishMain() {
  panic::awaitOtherPanics();
  diagnose::exitProgram(0);
}

extern "C" void lowgo_exit(Int status) { diagnose::exitProgram(static_cast<int>(status)); }

extern "C" void lowgo_fatal(abi::String message) {
  scheduler::stopIfMainHasEnded();
  panic::fatalText(fromGo(message));
}

extern "C" void lowgo_breakpoint() { __builtin_debugtrap(); }

extern "C" void lowgo_setTraceback(abi::String level) { panic::setTraceback(fromGo(level)); }
extern "C" Int lowgo_setCrashOutput(int descriptor) { return platform::crashOutput.exchange(descriptor); }

/// In the order of the constants in start.go.
extern "C" abi::String lowgo_programText(Int which) {
  const char *texts[] = {abi::lowgo_goversion, abi::lowgo_goroot, abi::lowgo_default_godebug,
                         abi::lowgo_modinfo};
  return fromC(texts[which]);
}

extern "C" Int lowgo_leastListRoom() { return platform::isSeeded() ? 1024 : 0; }
extern "C" abi::String lowgo_argument(Int index) { return fromC(process.arguments[index]); }
extern "C" abi::String lowgo_environmentEntry(Int index) { return fromC(process.environment[index]); }

extern "C" Span lowgo_auxiliaryVector() {
  Int count = 0;
  while (process.auxiliaryVector[count] != 0)
    count += 2;
  return {process.auxiliaryVector, count};
}

extern "C" Int lowgo_processorCount() { return process.processorCount; }

} // namespace lowgo::services
