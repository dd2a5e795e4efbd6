// One-shot timers. Periods, and what a stale firing means, are for their users to build.
#pragma once

#include "platform/Clock.h"

namespace lowgo::scheduler {

struct TimerQueue;

/// Ready when zeroed. It may be in the heap, where being pending keeps it alive, or on a stack.
/// Its user serialises the calls to startTimer and stopTimer.
struct Timer {
  /// Runs on a worker's system stack, with no lock held and no current goroutine, after the timer has left
  /// its queue: so it can overlap a stopTimer that returns false. `sequence` is as it was given to
  /// startTimer. It may allocate, ready and create goroutines and start timers, but not park or call Go code.
  void (*fire)(Timer *timer, Word sequence, platform::Nanoseconds now);
  Word sequence;
  std::atomic<TimerQueue *> queue; ///< Null unless pending.
  Word position;                   ///< In the queue's heap.
};

/// Makes the timer fire at `when` on the monotonic clock, whether or not it was pending.
void startTimer(Timer *timer, platform::Nanoseconds when, Word sequence = 0);
/// Returns whether the timer was pending.
bool stopTimer(Timer *timer);

/// time.Sleep, outside a bubble.
void sleep(platform::Nanoseconds duration);

} // namespace lowgo::scheduler
