// From the entry point to the main goroutine.
#include "channel/Events.h"
#include "collector/Collector.h"
#include "panic/Panic.h"
#include "platform/Process.h"
#include "scheduler/Stack.h"
#include "scheduler/Worker.h"

extern "C" void lowgo_runtimeMain() asm("runtime.main");

namespace lowgo::start {
namespace {

platform::Segment bootSegment;
abi::Closure mainFunction;

Int initialWorkers() {
  if (platform::isSeeded())
    return 1;
  Int requested = platform::parseCount(platform::environmentVariable("GOMAXPROCS"), 0);
  return requested > 0 ? requested : platform::process.processorCount;
}

[[noreturn]] void runProgram() {
  panic::initialize();
  platform::openStandardDescriptors();
  if (platform::isSeeded()) {
    scheduler::seeded::initialize();
    channel::initializeEvents();
  }
  scheduler::usesSmallestSegments = platform::environmentVariable("LOWGO_STACKSTRESS") == "1";
  scheduler::initialize(initialWorkers());
  collector::initialize();
  mainFunction.code = reinterpret_cast<void *>(lowgo_runtimeMain);
  scheduler::runMainGoroutine(&mainFunction);
}

} // namespace

extern "C" {

/// Stands in until the first thread has its own block.
constinit platform::ThreadBlock lowgo_bootBlock{
    .self = &lowgo_bootBlock, .segment = &bootSegment, .systemStack = &bootSegment};

[[noreturn]] void lowgo_start(Word *stack) {
  platform::initializeProcess(stack);
  scheduler::adoptFirstThread(runProgram);
}

} // extern "C"

} // namespace lowgo::start
