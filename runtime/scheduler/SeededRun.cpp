// A seeded run: the runnable goroutines, the points at which they are preempted, and the passing of time.
#include "abi/Checks.h"
#include "platform/Print.h"
#include "platform/Process.h"
#include "scheduler/Poller.h"
#include "scheduler/Scheduler.h"
#include "scheduler/Seeded.h"
#include "scheduler/Strategy.h"
#include "scheduler/Worker.h"

#include <utility>

namespace lowgo::scheduler::seeded {
namespace {

using platform::virtualClock;

// What work costs in virtual time. A poll costs a nanosecond.
constexpr Nanoseconds syncPointTime = 50;
constexpr Nanoseconds clockReadingTime = 100;

/// The library's polls depend on the machine, as when it copies the environment. So they count only once
/// this many have come with no sync point.
constexpr Int libraryPollsPerSlice = 1 << 16;

/// Stalls may use this fraction of the time that passes, so that they do not add up over many short sleeps.
constexpr Int stallShare = 8;

/// Midnight UTC on 1 January 2026. The seed chooses the time of day.
constexpr Nanoseconds firstDay = 1767225600 * platform::second;
constexpr Nanoseconds day = 86400 * platform::second;

/// A heap by priority.
class RunnableSet {
public:
  bool empty() const { return heap.empty(); }
  Word size() const { return heap.size(); }
  Priority highest() const { return heap[0]->priority; }

  void add(Goroutine *goroutine) {
    heap.push(goroutine);
    std::ranges::push_heap(heap, {}, &Goroutine::priority);
  }

  /// Index zero is the highest.
  Goroutine *take(Word index) {
    Goroutine *taken = heap[index];
    Priority priority = std::exchange(taken->priority, Strategy::topPriority);
    std::ranges::push_heap(heap.begin(), heap.begin() + index + 1, {}, &Goroutine::priority);
    std::ranges::pop_heap(heap, {}, &Goroutine::priority);
    heap.pop();
    taken->priority = priority;
    return taken;
  }

private:
  platform::MappedVector<Goroutine *> heap;
};

// Only the thread that has the worker touches these.
Word chosenSeed;
Strategy strategy;
RunnableSet runnable;
Nanoseconds sliceEnd;
bool hasSliceEnded;
Nanoseconds stallAllowance;
Int libraryPolls;

Word readSeed() {
  std::string_view text = platform::takeEnvironmentVariable(abi::seedVariable);
  if (text.empty())
    return abi::lowgo_checks.seed;
  if (Int seed = platform::parseCount(text, -1); seed >= 0)
    return seed;
  platform::print("lowgo: ", abi::seedVariable, " must be a number, not ", text, "\n");
  platform::exitProcess(2);
}

void beginSlice() {
  sliceEnd = virtualClock.now + strategy.sliceTime;
  libraryPolls = 0;
}

/// On the system stack.
void fireTimers() {
  auto isAnyToHoldUp = [] { return current() || !runnable.empty(); };
  do
    runAllDueTimers();
  while (isAnyToHoldUp() && stallUntil(earliestTimer()));
}

/// On the system stack.
void gatherRunnable() {
  while (Goroutine *goroutine = takeGlobal(currentWorker(), 1))
    runnable.add(goroutine);
  if (pollWaiters > 0)
    pollAndReady(0);
  fireTimers();
}

void passIdleTime() {
  Nanoseconds start = virtualClock.now;
  if (Nanoseconds timer = earliestTimer(); !awaitOutside(timer))
    virtualClock.now = std::max(timer, start);
  stallAllowance = std::min(stallAllowance + (virtualClock.now - start) / stallShare, strategy.longestStall);
  beginSlice();
}

void giveWay() {
  runnable.add(current());
  suspend();
}

void demoteAndGiveWay() {
  platform::onSystemStack([] { gatherRunnable(); });
  if (runnable.empty())
    return;
  strategy.demote(current());
  giveWay();
}

} // namespace

LOWGO_NOINLINE void endSlice() {
  if (!platform::mayPark())
    return;
  beginSlice();
  hasSliceEnded = true;
  demoteAndGiveWay();
  hasSliceEnded = false;
}

void initialize() {
  chosenSeed = readSeed();
  strategy.choose(chosenSeed);
  platform::threadBlock()->randomState = strategy.draw();
  currentThread()->secureRandom.setKey({chosenSeed});
  virtualClock = {platform::second, firstDay + static_cast<Nanoseconds>(strategy.below(day))};
  stallAllowance = strategy.longestStall;
  beginSlice();
}

Word seed() { return chosenSeed; }

Priority drawPriority(Word id) {
  return id == mainGoroutineId ? strategy.drawMainPriority() : strategy.drawPriority();
}

LOWGO_NOINLINE void makeRunnable(Goroutine *goroutine) { runnable.add(goroutine); }

Goroutine *findRunnable() {
  for (gatherRunnable(); runnable.empty(); gatherRunnable())
    passIdleTime();
  bool isAnyNext = std::exchange(hasSliceEnded, false) || strategy.ignoresPriorities();
  return runnable.take(isAnyNext ? strategy.below(runnable.size()) : 0);
}

void yield() {
  virtualClock.now += syncPointTime;
  if (virtualClock.now < sliceEnd)
    demoteAndGiveWay();
  else
    endSlice();
}

void chargeClockReading() { virtualClock.now += clockReadingTime; }

bool stallUntil(Nanoseconds when) {
  Nanoseconds stall = when - virtualClock.now;
  if (stall <= 0 || stall > stallAllowance || !strategy.wantsStall())
    return false;
  stallAllowance -= stall;
  virtualClock.now = when;
  sliceEnd += stall;
  return true;
}

void takeOverFrom(Thread *previous) {
  Thread *self = currentThread();
  std::swap(self->cache, previous->cache);
  std::swap(self->spareStack, previous->spareStack);
  std::swap(self->sparePanic, previous->sparePanic);
  self->block.randomState = previous->block.randomState;
  self->secureRandom = previous->secureRandom;
}

extern "C" LOWGO_NOINLINE void lowgo_syncPoint(Word site, const void *object) {
  if (!platform::mayPark())
    return;
  libraryPolls = 0;
  virtualClock.now += syncPointTime;
  if (virtualClock.now >= sliceEnd)
    return endSlice();
  if (earliestTimer() - virtualClock.now <= stallAllowance)
    platform::onSystemStack([] { fireTimers(); });
  // Globals lie whole pages further on where the paths of source files are longer.
  SyncPoint point{site, addressOf(object) % platform::systemPageBytes};
  if (!runnable.empty() && strategy.preempts(current(), point, runnable.highest()))
    giveWay();
}

extern "C" LOWGO_FAST_PATH void lowgo_countPoll() {
  if (++virtualClock.now >= sliceEnd) [[unlikely]]
    endSlice();
}

extern "C" LOWGO_FAST_PATH void lowgo_countLibraryPoll() {
  if (++libraryPolls >= libraryPollsPerSlice && !platform::isPinned()) [[unlikely]] {
    virtualClock.now += std::exchange(libraryPolls, 0);
    endSlice();
  }
}

} // namespace lowgo::scheduler::seeded
