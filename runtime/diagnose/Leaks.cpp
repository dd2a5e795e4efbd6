// A goroutine has leaked if nothing that can still run can reach a channel or lock that it waits on.
//
//   1. The program has ended. The other goroutines run on, cut off from the outside, until they settle.
//   2. Those that wait on channels or locks are suspects. Everything else is marked as in a collection:
//      globals, timers, the other goroutines, and all that a finalizer or weak pointer could bring back.
//   3. A suspect that waits on something marked could wake. So it is cleared, and its stack is marked too.
//   4. When that clears no more, the rest have leaked.
//
// Marking is conservative, so a stale word can hide a leak but never invent one.
#include "diagnose/Leaks.h"

#include "abi/Checks.h"
#include "collector/Collector.h"
#include "collector/Mark.h"
#include "diagnose/Report.h"
#include "heap/Cycle.h"
#include "platform/Print.h"
#include "platform/Process.h"
#include "platform/Seeded.h"
#include "scheduler/Scheduler.h"
#include "scheduler/Worker.h"
#include "scheduler/World.h"

namespace lowgo::diagnose {
namespace {

using platform::Nanoseconds;
using Suspects = platform::MappedVector<Goroutine *>;

constexpr int leakStatus = 1;

struct Patience {
  Nanoseconds nap; ///< While others are busy.
  Nanoseconds total;
};

constexpr int mostNaps = 1000;
constexpr Patience realPatience{platform::millisecond, platform::second};
/// Virtual time costs nothing, except while goroutines work.
constexpr Patience virtualPatience{10 * platform::microsecond, 3600 * platform::second};

bool isAnyOtherBusy() {
  Int busy = 0;
  scheduler::withWorldStopped([&] {
    scheduler::forEachGoroutine(
        [&](Goroutine *goroutine) { busy += goroutine->waitReason == scheduler::WaitReason::None; });
    scheduler::forEachThread([&](scheduler::Thread *thread) { busy -= thread->isInSyscall; });
  });
  return busy > 1;
}

void letOthersSettle() {
  Patience patience = platform::isSeeded() ? virtualPatience : realPatience;
  Nanoseconds deadline = platform::now() + patience.total;
  for (int naps = 0; naps < mostNaps; ++naps) {
    // Read first, or a timer could fire unseen between the two looks.
    Nanoseconds timer = scheduler::earliestTimer();
    Nanoseconds next = isAnyOtherBusy() ? platform::now() : std::min(timer, scheduler::earliestTimer());
    if (next > deadline)
      return;
    scheduler::sleep(std::max<Nanoseconds>(next - platform::now(), 0) + patience.nap);
  }
}

bool isSuspect(const Goroutine *goroutine) {
  return goroutine->id != scheduler::mainGoroutineId && !goroutine->isSystem &&
         forEachWait(goroutine, [](const Wait &) {});
}

bool couldWake(const Goroutine *goroutine) {
  bool isReached = false;
  forEachWait(goroutine,
              [&](const Wait &wait) { isReached |= wait.object && collector::isMarked(wait.object); });
  return isReached;
}

/// Returns the suspects. The goroutine that ended the program can wake nobody, so it is no root.
Suspects markFromAllButSuspects() {
  Suspects suspects;
  platform::threadBlock()->savedContext = nullptr;
  heap::clearMarks();
  collector::markFixedRoots();
  if (collector::hooks.markRevivable)
    collector::hooks.markRevivable();
  scheduler::forEachGoroutine([&](Goroutine *goroutine) {
    if (isSuspect(goroutine))
      suspects.push(goroutine);
    else if (goroutine != scheduler::current())
      collector::markGoroutine(goroutine);
  });
  collector::finishMarking();
  return suspects;
}

/// Returns whether it cleared any.
bool clearReachable(Suspects &suspects) {
  Word kept = 0;
  for (Goroutine *suspect : suspects) {
    if (!couldWake(suspect)) {
      suspects[kept++] = suspect;
      continue;
    }
    collector::markGoroutine(suspect);
    collector::finishMarking();
  }
  bool hasCleared = kept < suspects.size();
  suspects.truncate(kept);
  return hasCleared;
}

/// This spoils the marks that allocation goes by, so the world must never restart.
[[noreturn]] void reportLeaks() {
  Suspects leaked = markFromAllButSuspects();
  // A chain of goroutines lies in the order in which it was made, and may be reached from either end.
  std::ranges::sort(leaked, {}, &Goroutine::id);
  while (clearReachable(leaked))
    std::ranges::reverse(leaked);
  platform::isPrintingMuted = false;
  if (leaked.empty())
    platform::exitProcess(0);
  platform::lockPrinting();
  platform::print("lowgo: ", leaked.size(), leaked.size() == 1 ? " goroutine" : " goroutines",
                  " leaked, blocked for ever on what nothing runnable can reach\n");
  printGrouped(leaked);
  platform::unlockPrinting();
  platform::exitProcess(leakStatus);
}

} // namespace

void exitProgram(int status) {
  scheduler::stopIfMainHasEnded();
  if (status != 0 || !abi::lowgo_checks.reportsLeaks)
    platform::exitProcess(status);
  if (scheduler::hasMainEnded.exchange(true))
    scheduler::stopIfMainHasEnded();
  platform::isPrintingMuted = true;
  letOthersSettle();
  scheduler::withWorldStopped([] { reportLeaks(); });
  __builtin_unreachable();
}

} // namespace lowgo::diagnose
