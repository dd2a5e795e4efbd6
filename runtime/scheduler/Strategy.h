// How a seed orders goroutines.
//
// Each goroutine has a priority, drawn when it is made, and the highest that can run does. Seeds take turns
// among five methods of upsetting that order at a sync point, since each finds orderings that the others
// make very unlikely. The seed also draws the rates, because nothing says in advance how long a run is.
#pragma once

#include "platform/Clock.h"
#include "platform/Random.h"
#include "scheduler/Goroutine.h"

namespace lowgo::scheduler::seeded {

/// Numbers that tell sync points apart, and are the same on every machine.
struct SyncPoint {
  Word site;
  Word object;
};

class Strategy {
public:
  static constexpr Priority topPriority = INT32_MAX;

  void choose(Word seed) {
    state = platform::foldedProduct(seed ^ 0x243f6a8885a308d3, 0xa4093822299f31d1);
    method = static_cast<Method>(seed % MethodCount);
    period = powerOfTwo(periodBits[method].least, periodBits[method].most);
    salt = draw();
    sitePeriod = powerOfTwo(0, 1);
    sliceTime = powerOfTwo(14, 18);
    stallPeriod = powerOfTwo(1, 6);
    longestStall = stallLimits[below(std::size(stallLimits))];
  }

  Word draw() { return platform::nextRandom(state); }
  Word below(Word bound) { return platform::scaleBelow(draw(), bound); }
  Priority drawPriority() { return static_cast<Priority>(below(topPriority)); }
  /// Often above all the rest, so that they all exist before any of them runs.
  Priority drawMainPriority() { return oneIn(3) ? topPriority - 1 : drawPriority(); }

  /// Puts the goroutine behind all others, with a negative priority.
  void demote(Goroutine *goroutine) { goroutine->priority = lowest = lowest == INT32_MIN ? -1 : lowest - 1; }

  /// Whether `running`, at `point`, gives way. `rival` is the highest of the others.
  bool preempts(Goroutine *running, SyncPoint point, Priority rival) {
    switch (method) {
    case RandomWalk: return oneIn(period);
    case FreshPriorities: running->priority = drawPriority(); break;
    case ChangePoints:
      if (oneIn(period))
        demote(running);
      break;
    case SlowSites:
      if (isSlow(point.site) && oneIn(sitePeriod))
        demote(running);
      break;
    default:
      if (!isSlow(point.object))
        running->priority = drawPriority();
      else if (bool haveAllGathered = rival < 0; !haveAllGathered || oneIn(2))
        demote(running);
    }
    return rival > running->priority;
  }

  bool ignoresPriorities() const { return method == RandomWalk; }
  bool wantsStall() { return oneIn(stallPeriod); }

  /// After this much work, the running goroutine is demoted and any other runs. So spin-waits end.
  platform::Nanoseconds sliceTime = 0;
  /// How far stalls may put the program behind the clock.
  platform::Nanoseconds longestStall = 0;

private:
  enum Method : std::uint8_t {
    /// Any goroutine may be next. It finds what needs many switches close together.
    RandomWalk,
    /// Probabilistic concurrency testing: at a few random points, the running goroutine is demoted. It finds
    /// what needs one goroutine to be held up for long.
    ChangePoints,
    /// As in partial order sampling, each operation has a priority of its own. It lies between those two.
    FreshPriorities,
    /// The change points are a few places in the code, so they are as likely late in a long run as early.
    SlowSites,
    /// Goroutines gather at a few channels, locks or variables, and then use them in any order. It finds
    /// what needs two of them to meet, however much else each has to do first.
    SlowObjects,
    MethodCount
  };

  /// For each method, the range of the logarithm of `period`.
  static constexpr struct {
    int least, most;
  } periodBits[MethodCount] = {{0, 3}, {2, 9}, {0, 0}, {1, 5}, {1, 3}};

  /// Go allows any delay. But one as long as the margins of ordinary time-outs would fail every program.
  static constexpr platform::Nanoseconds stallLimits[] = {20'000, 200'000, 2'000'000};

  bool oneIn(Word count) { return below(count) == 0; }
  Int powerOfTwo(int least, int most) { return Int{1} << (least + below(most - least + 1)); }

  bool isSlow(Word key) const {
    Word mixed = salt + key * 0xd1b54a32d192ed03;
    return platform::scaleBelow(platform::nextRandom(mixed), period) == 0;
  }

  Word state = 0;
  Method method = RandomWalk;
  Word period = 0; ///< The method acts on one in this many points, sites or objects.
  Word salt = 0;
  Word sitePeriod = 0;
  Word stallPeriod = 0;
  Priority lowest = 0;
};

} // namespace lowgo::scheduler::seeded
