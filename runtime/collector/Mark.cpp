// The roots: globals, goroutines with their stacks and defer records, pending timers, and those of services/.
#include "collector/Mark.h"

#include "abi/Program.h"
#include "collector/Collector.h"
#include "collector/Marker.h"
#include "collector/StackScanner.h"
#include "heap/Arena.h"
#include "heap/Blocks.h"
#include "scheduler/Stack.h"
#include "scheduler/Worker.h"
#include "scheduler/World.h"

namespace lowgo::collector {
namespace {

using scheduler::Goroutine;

constexpr Int maxMarkers = 64;
/// Markers claim the goroutines in this many pages of the arena at a time.
constexpr Word pagesPerClaim = 256;

Marker markers[maxMarkers];
StackScanner stackScanners[maxMarkers];
/// That of the thread that runs the collection.
Marker &chief = markers[0];
platform::ThreadBlock *chiefThread;
std::atomic<Int> helpersJoined;
std::atomic<Word> nextPage;

void addStack(Marker &marker, const platform::Context *context) {
  scheduler::freeSpareSegments(context->segment);
  stackScanners[&marker - markers].add(marker, *context);
}

void addGoroutine(Marker &marker, Goroutine *goroutine) {
  marker.scanRange(addressOf(goroutine), sizeof(Goroutine));
  for (abi::DeferRecord *record = goroutine->defers; record; record = record->link)
    marker.scanRange(addressOf(record), static_cast<std::uint16_t>(record->kind));
  if (platform::Context *context = goroutine->context.load(relaxed))
    addStack(marker, context);
}

bool addSomeGoroutines(Marker &marker) {
  Word first = nextPage.fetch_add(pagesPerClaim, relaxed);
  Word end = std::min<Word>(first + pagesPerClaim, heap::pageLimit);
  heap::forEachBlock(heap::goroutinePool, first, end, [&](void *block) {
    if (auto *goroutine = static_cast<Goroutine *>(block); goroutine->phase != scheduler::Phase::Dead)
      addGoroutine(marker, goroutine);
  });
  return first < end;
}

void markJob() {
  Marker &marker = platform::threadBlock() == chiefThread ? chief : markers[++helpersJoined];
  marker.join([&] { return addSomeGoroutines(marker); });
}

} // namespace

Hooks hooks;

void markReachable(Int helpers) {
  helpers = std::min(helpers, maxMarkers - 1);
  chiefThread = platform::threadBlock();
  helpersJoined = 0;
  nextPage = 0;
  Marker::isParallel = helpers > 0;
  for (StackScanner &scanner : std::span(stackScanners, helpers + 1))
    scanner.beginCollection();
  markFixedRoots();
  scheduler::runInParallel(markJob, helpers);
  Marker::isParallel = false;
}

void markFixedRoots() {
  auto addGlobals = [](const Word *start, const Word *end) {
    chief.addRange(addressOf(start), 8 * (end - start));
  };
  addGlobals(abi::lowgo_root_data_start, abi::lowgo_root_data_end);
  addGlobals(abi::lowgo_root_zero_start, abi::lowgo_root_zero_end);
  scheduler::forEachThread([](scheduler::Thread *thread) {
    markPointer(thread->sparePanic);
    if (platform::Context *context = thread->block.savedContext)
      addStack(chief, context);
  });
  for (scheduler::Worker *worker : scheduler::allWorkers()) {
    std::span timers = worker->timers.heap.entries();
    markRange(timers.data(), timers.size_bytes());
  }
  if (hooks.markRoots)
    hooks.markRoots();
}

void markGoroutine(Goroutine *goroutine) { addGoroutine(chief, goroutine); }

void markRange(const void *start, Word size) { chief.scanRange(addressOf(start), size); }

void markPointer(const void *pointer) { markRange(static_cast<const void *>(&pointer), sizeof pointer); }

void markContents(const void *pointer) {
  heap::Object object = heap::findObject(addressOf(pointer));
  if (object.start && heap::page(heap::pageOf(object.start)).hasPointers)
    chief.scanRange(object.start, object.size);
}

void finishMarking() { chief.drain(); }

bool isMarked(const void *pointer) {
  heap::Object object = heap::findObject(addressOf(pointer));
  return !object.start || heap::markBits().test(heap::markBitOf(object.start));
}

} // namespace lowgo::collector
