// time.Timer and time.Ticker.
//
// A synchronous timer's channel behaves as if it had no buffer: Stop and Reset take back a value that nobody
// has received. Such a timer has an alarm only while a goroutine waits on the channel. At other times a
// receive asks it whether it is due, so an abandoned one costs nothing and can be collected.
#include "channel/Timers.h"

#include "heap/Heap.h"
#include "panic/Walk.h"
#include "scheduler/Seeded.h"
#include "services/Bubbles.h"

namespace lowgo::services {
namespace {

using platform::Guard;
using platform::second;

/// A time.Time.
struct GoTime {
  Word wall;
  Int extended;
  const void *location;
};

/// What timers need to know of package time. Its overlay calls this timerContext.
struct TimerContext {
  const abi::Closure *creator; ///< What tracebacks say started the goroutine of a timer's function.
  Nanoseconds monotonicStart;  ///< What the readings in a time.Time count from.
  const void *const *localZone;
};

struct GoTimer {
  // As in time.Timer.
  abi::Channel *publicChannel;
  bool isInitialized;

  platform::Mutex lock;
  std::atomic<Nanoseconds> when; ///< Zero when stopped.
  Nanoseconds period;
  std::atomic<Int> waiters;
  abi::Channel *channel;
  const abi::Closure *function; ///< Runs in a goroutine of its own.
  bool isSynchronous;
  Alarm alarm; ///< Last, so that onAlarm can find the rest.
};

TimerContext context;

/// What time.Now would have returned at `when`.
GoTime timeAt(const GoTimer &timer, Nanoseconds when, Nanoseconds now) {
  constexpr Int secondsFromYear1 = 62135596800, secondsFrom1885 = 2682288000;
  constexpr Word hasMonotonic = Word{1} << 63;
  constexpr int fractionBits = 30;
  if (timer.alarm.bubble)
    return {static_cast<Word>(when % second), when / second + secondsFromYear1, *context.localZone};
  platform::Time clock = platform::wallClock();
  Nanoseconds wall = clock.seconds * second + clock.nanoseconds - (now - when);
  return {hasMonotonic | (wall / second + secondsFrom1885) << fractionBits | wall % second,
          when - context.monotonicStart, *context.localZone};
}

// The functions that take a GoTimer& need its lock.

void updateAlarm(GoTimer &timer) {
  Nanoseconds when = timer.when.load(relaxed);
  if (when != 0 && (!timer.isSynchronous || timer.waiters.load(relaxed) > 0))
    timer.alarm.start(when);
  else
    timer.alarm.stop();
}

void runIfDue(GoTimer &timer, Nanoseconds now) {
  Nanoseconds when = timer.when.load(relaxed);
  if (when == 0 || when > now)
    return;
  if (timer.channel) {
    GoTime value = timeAt(timer, when, now);
    channel::sendFromTimer(timer.channel, &value);
  } else if (timer.function) {
    scheduler::ready(
        scheduler::create(timer.function, 0, timer.alarm.bubble, addressOf(context.creator->code) + 1));
  }
  // A ticker that is late drops the ticks that it missed.
  Nanoseconds next = timer.period > 0 ? after(now - (now - when) % timer.period, timer.period) : 0;
  timer.when.store(next, release);
  updateAlarm(timer);
}

void onAlarm(scheduler::Timer *alarm, Word, Nanoseconds now) {
  GoTimer &timer = *pointerTo<GoTimer>(addressOf(alarm) - (sizeof(GoTimer) - sizeof(Alarm)));
  Guard guard(timer.lock);
  runIfDue(timer, now);
}

void checkBubble(const GoTimer &timer, const char *misuse) {
  if (timer.alarm.bubble && timer.alarm.bubble != scheduler::current()->bubble)
    fatal(misuse);
}

void poll(void *opaque) {
  GoTimer &timer = *static_cast<GoTimer *>(opaque);
  checkBubble(timer, "synctest timer accessed from outside bubble");
  Nanoseconds when = timer.when.load(acquire);
  if (when == 0)
    return;
  if (platform::isSeeded() && !timer.alarm.bubble)
    scheduler::seeded::stallUntil(when);
  if (Nanoseconds now = timer.alarm.now(); when <= now) {
    Guard guard(timer.lock);
    runIfDue(timer, now);
  }
}

template <Int Change> void countWaiter(void *opaque) {
  GoTimer &timer = *static_cast<GoTimer *>(opaque);
  Guard guard(timer.lock);
  if (bump(timer.waiters, Change) <= 1)
    updateAlarm(timer);
}

/// Whether package testing is setting its -timeout.
bool isTestAlarm() {
  bool isFound = false;
  if (scheduler::current()->id == scheduler::mainGoroutineId)
    panic::walkFrames([&](panic::FrameId id) {
      std::string_view function = panic::describeFrame(id).function;
      isFound = function == "testing.(*M).startAlarm";
      return function.starts_with("time.");
    });
  return isFound;
}

} // namespace

extern "C" bool lowgo_setTimer(GoTimer *timer, Nanoseconds when, Nanoseconds period) {
  checkBubble(*timer, when ? "reset of synctest timer from outside bubble"
                           : "stop of synctest timer from outside bubble");
  Guard guard(timer->lock);
  bool wasPending = timer->when.load(relaxed) != 0;
  if (timer->isSynchronous)
    wasPending |= channel::discardBuffered(timer->channel);
  timer->when.store(when, release);
  timer->period = period;
  updateAlarm(*timer);
  return wasPending;
}

extern "C" void lowgo_initializeTimers(const TimerContext *given) {
  context = *given;
  channel::timerHooks = {poll, countWaiter<+1>, countWaiter<-1>};
}

extern "C" GoTimer *lowgo_newTimer(abi::Channel *channel, bool isSynchronous, const abi::Closure *function) {
  GoTimer *timer = heap::make<GoTimer>();
  timer->isInitialized = true;
  timer->channel = channel;
  timer->function = function;
  timer->isSynchronous = isSynchronous;
  timer->alarm.fire = onAlarm;
  timer->alarm.bubble = scheduler::current()->bubble;
  if (isSynchronous)
    channel::attachTimer(channel, timer);
  if (platform::isSeeded() && function && isTestAlarm())
    scheduler::seeded::watchdog = &timer->alarm;
  return timer;
}

extern "C" Nanoseconds lowgo_monotonicTime() {
  if (platform::isSeeded())
    scheduler::seeded::chargeClockReading();
  return platform::now();
}

extern "C" platform::Time lowgo_wallTime() { return platform::wallClock(); }

} // namespace lowgo::services
