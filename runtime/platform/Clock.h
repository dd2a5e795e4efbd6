// The clocks. Nothing else in the runtime asks the kernel for the time.
#pragma once

#include "platform/Base.h"

namespace lowgo::platform {

using Nanoseconds = Int;

constexpr Nanoseconds microsecond = 1000;
constexpr Nanoseconds millisecond = 1000 * microsecond;
constexpr Nanoseconds second = 1000 * millisecond;
constexpr Nanoseconds never = INT64_MAX;

/// The time `duration` after `start`, or `never` if that is out of range.
inline Nanoseconds after(Nanoseconds start, Nanoseconds duration) {
  Nanoseconds sum;
  return __builtin_add_overflow(start, duration, &sum) ? never : sum;
}

/// The kernel's timespec.
struct Time {
  Int seconds;
  Int nanoseconds;
};

constexpr Time toTime(Nanoseconds span) { return {span / second, span % second}; }

/// The monotonic clock.
Nanoseconds now();
Time wallClock();

/// What those two read in a seeded run. The scheduler moves it.
struct VirtualClock {
  Nanoseconds now;
  Nanoseconds wallAtZero;
};
extern VirtualClock virtualClock;

/// The machine's monotonic clock, even in a seeded run.
Nanoseconds realNow();

/// Finds the kernel's fast clock in the vDSO at `image`, which may be null.
void initializeClock(const Byte *image);

} // namespace lowgo::platform
