// The bubbles of testing/synctest: groups of goroutines with a fake clock that moves only when all wait.
#pragma once

#include "scheduler/Scheduler.h"
#include "scheduler/Timer.h"

namespace lowgo::services {

using platform::after;
using platform::Nanoseconds;
using scheduler::Bubble;

/// A one-shot timer on the real clock, or on a bubble's. Its user serialises the calls to start and stop.
struct Alarm : scheduler::Timer {
  Bubble *bubble;
  // A bubble's pending alarms form a list, the earliest first.
  Nanoseconds fakeTime; ///< Zero unless it is in the list.
  Alarm *earlier;
  Alarm *later;

  Nanoseconds now() const;
  void start(Nanoseconds when);
  void stop();
};

} // namespace lowgo::services
