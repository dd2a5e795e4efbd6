// A collection from start to finish, and the pacing that decides when the next one is due.
#include "collector/Collector.h"

#include "collector/Mark.h"
#include "heap/Cycle.h"
#include "heap/Pages.h"
#include "platform/Process.h"
#include "scheduler/Scheduler.h"
#include "scheduler/Worker.h"
#include "scheduler/World.h"

#include <utility>

namespace lowgo::collector {
namespace {

using platform::Nanoseconds;

enum class Cause : std::uint8_t { Allocation, Idleness, Request, Release };

constexpr Int unlimited = INT64_MAX;
/// At GOGC=100 the heap may always grow by this much, and a little more for each worker's open spans.
constexpr Word leastGrowth = 10 * mebibyte;
constexpr Word leastGrowthPerWorker = 512 * kibibyte;
/// Marking that was quicker than this is not worth waking another thread for.
constexpr Nanoseconds parallelThreshold = 100 * platform::microsecond;

// All of these change only while the world is stopped.
Int gcPercent = 100;
Int memoryLimit = unlimited;
heap::Amount survivors;
heap::Amount allocatedAtCollection;
Nanoseconds lastMarkTime = parallelThreshold;
Word recentGoals[8];
Statistics totals;

heap::Amount allocatedSinceStart() {
  heap::Amount total{};
  scheduler::forEachThread([&](scheduler::Thread *thread) {
    heap::Amount amount = heap::allocatedBy(thread->cache);
    total.objects += amount.objects;
    total.bytes += amount.bytes;
  });
  return total;
}

/// The size at which the heap is next collected. Stacks count as in gc, since they too must be scanned.
Word computeGoal() {
  heap::Statistics pages{};
  heap::readPageStatistics(pages);
  Word goal = unlimited;
  if (gcPercent >= 0) {
    Word least = leastGrowth + leastGrowthPerWorker * scheduler::workerCount();
    Word basis = std::max(survivors.bytes + pages.manualBytes, least);
    goal = survivors.bytes + basis / 100 * std::min<Word>(gcPercent, 1'000'000);
  }
  Word allowed = memoryLimit - memoryLimit / 16;
  allowed -= std::min(allowed, pages.manualBytes);
  // A limit that the live heap exceeds must not leave the program collecting all the time.
  return std::min(goal, std::max(allowed, survivors.bytes + survivors.bytes / 8 + mebibyte));
}

void setBudget() {
  totals.goalBytes = computeGoal();
  Word inUse = survivors.bytes + allocatedSinceStart().bytes - allocatedAtCollection.bytes;
  heap::budget = static_cast<Int>(totals.goalBytes - inUse);
}

/// Keeps what the last few cycles needed, so that a heap that swings does not fault its pages in again and
/// again.
void releaseMemory(Cause cause) {
  recentGoals[totals.collections % std::size(recentGoals)] = totals.goalBytes;
  Word needed = cause == Cause::Allocation ? std::ranges::max(recentGoals) : totals.goalBytes;
  heap::Statistics pages{};
  heap::readPageStatistics(pages);
  Word kept = std::min<Word>(needed + needed / 8 + pages.manualBytes, memoryLimit);
  if (cause == Cause::Release)
    heap::limitResidentBytes(0);
  heap::limitResidentBytes(kept);
}

void recordPause(Nanoseconds start, Cause cause) {
  Word slot = totals.collections++ % Statistics::history;
  platform::Time end = platform::wallClock();
  totals.pauseEnds[slot] = end.seconds * platform::second + end.nanoseconds;
  totals.pauses[slot] = platform::now() - start;
  totals.totalPause += totals.pauses[slot];
  totals.forcedCollections += cause >= Cause::Request;
}

void mark() {
  Int helpers = std::min(scheduler::workerCount(), platform::process.processorCount) - 1;
  Nanoseconds start = platform::now();
  heap::clearMarks();
  markReachable(lastMarkTime >= parallelThreshold ? helpers : 0);
  lastMarkTime = platform::now() - start;
  if (hooks.afterMarking)
    hooks.afterMarking();
  finishMarking();
}

void runCollection(Cause cause) {
  Nanoseconds start = platform::now();
  if (hooks.clearPools)
    callClosure(hooks.clearPools);
  scheduler::forEachThread([](scheduler::Thread *thread) { heap::closeRuns(thread->cache); });
  mark();
  survivors = heap::sweep();
  allocatedAtCollection = allocatedSinceStart();
  setBudget();
  releaseMemory(cause);
  recordPause(start, cause);
  if (hooks.afterSweeping)
    hooks.afterSweeping();
}

/// Programs count on gc's parking the caller: goroutines that are about to end do so first, and finalizers
/// start before it goes on. The work is off the goroutine's stack, where unused slots would hold stale
/// pointers.
template <Cause Why> void collectOnRequest() {
  scheduler::yield();
  platform::lowgo_callOnSystemStack(
      nullptr, [](const void *) { scheduler::withWorldStopped([] { runCollection(Why); }); });
  scheduler::leaveRetiredWorker();
  scheduler::yield();
}

/// What changes when a program takes more memory.
struct Demand {
  Int budget;
  Word residentBytes;

  static Demand now() {
    heap::Statistics pages{};
    heap::readPageStatistics(pages);
    return {heap::budget, pages.mappedBytes - pages.releasedBytes};
  }
  bool operator==(const Demand &) const = default;
};

/// A program that allocates little would otherwise keep its garbage and spare stacks for ever. After two
/// collections with no new demand, it is left in peace.
void collectIfNeglected() {
  static Word seenCollections;
  static Demand seenDemand;
  static Word idleCollections;
  if (Demand demand = Demand::now(); std::exchange(seenDemand, demand) != demand)
    idleCollections = 0;
  bool wasCollected = std::exchange(seenCollections, totals.collections) != totals.collections;
  bool hasGrown = totals.collections > 0 || seenDemand.residentBytes > leastGrowth;
  if (!wasCollected && hasGrown && gcPercent >= 0 && ++idleCollections <= 2)
    scheduler::withWorldStopped([] {
      runCollection(Cause::Idleness);
      seenCollections = totals.collections;
      seenDemand = Demand::now();
    });
}

/// A number of bytes with one of GOMEMLIMIT's units, or `off`.
Int parseMemoryLimit(std::string_view text) {
  if (text.empty() || text == "off")
    return unlimited;
  int shift = 0;
  for (int power = 4; std::string_view unit : {"TiB", "GiB", "MiB", "KiB", "B"}) {
    if (text.ends_with(unit)) {
      text.remove_suffix(unit.size());
      shift = 10 * power;
      break;
    }
    --power;
  }
  Int count = platform::parseCount(text, -1);
  if (count < 0 || count > unlimited >> shift)
    fatal("malformed GOMEMLIMIT; see `go doc runtime/debug.SetMemoryLimit`");
  return count << shift;
}

} // namespace

void collect() { collectOnRequest<Cause::Request>(); }

void collectAndRelease() { collectOnRequest<Cause::Release>(); }

Int setGCPercent(Int percent) {
  scheduler::withWorldStopped([&] {
    percent = std::exchange(gcPercent, std::max<Int>(percent, -1));
    setBudget();
  });
  return percent;
}

Int currentGCPercent() { return gcPercent; }

Int setMemoryLimit(Int bytes) {
  if (bytes < 0)
    return memoryLimit;
  scheduler::withWorldStopped([&] {
    std::swap(bytes, memoryLimit);
    setBudget();
  });
  return bytes;
}

void readStatistics(Statistics &statistics) {
  scheduler::withWorldStopped([&] {
    statistics = totals;
    heap::Amount allocated = allocatedSinceStart();
    statistics.heap.allocatedObjects = allocated.objects;
    statistics.heap.allocatedBytes = allocated.bytes;
    statistics.heap.objectsInUse = survivors.objects + allocated.objects - allocatedAtCollection.objects;
    statistics.heap.bytesInUse = survivors.bytes + allocated.bytes - allocatedAtCollection.bytes;
    // A stray word can mark a free slot, which then counts as a survivor.
    statistics.heap.objectsInUse = std::min(statistics.heap.objectsInUse, allocated.objects);
    statistics.heap.bytesInUse = std::min(statistics.heap.bytesInUse, allocated.bytes);
    heap::readPageStatistics(statistics.heap);
  });
}

void initialize() {
  std::string_view percent = platform::environmentVariable("GOGC");
  gcPercent = percent == "off" || percent.starts_with('-') ? -1 : platform::parseCount(percent, 100);
  memoryLimit = parseMemoryLimit(platform::environmentVariable("GOMEMLIMIT"));
  scheduler::chores = collectIfNeglected;
  heap::stressInterval = platform::parseCount(platform::environmentVariable("LOWGO_GCSTRESS"), 0);
  setBudget();
}

} // namespace lowgo::collector

void lowgo::heap::collectForAllocation() {
  scheduler::withWorldStopped([] { collector::runCollection(collector::Cause::Allocation); },
                              [] { return budget < 0; });
}
