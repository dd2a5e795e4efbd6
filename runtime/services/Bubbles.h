// The bubbles of testing/synctest: groups of goroutines with a fake clock that moves only when all wait.
#pragma once

#include "scheduler/Scheduler.h"
#include "scheduler/Timer.h"

namespace lowgo::services {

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

/// The time `duration` after `start`, or `never` if that is out of range.
inline Nanoseconds after(Nanoseconds start, Nanoseconds duration) {
  Nanoseconds sum;
  return __builtin_add_overflow(start, duration, &sum) ? platform::never : sum;
}

} // namespace lowgo::services
