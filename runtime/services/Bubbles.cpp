// A bubble counts its goroutines that are not durably blocked. Whenever that count reaches zero, the
// goroutine that started the bubble, which is outside it, decides what happens next.
#include "services/Bubbles.h"

#include "heap/Heap.h"
#include "scheduler/Stack.h"

#include <utility>

struct lowgo::scheduler::Bubble {
  platform::Nanoseconds now; ///< Go code reads this.
  platform::SpinLock lock;
  Int members;
  Int busy;
  Goroutine *main;     ///< Null once it has ended.
  Goroutine *director; ///< Null unless it is waiting for the bubble to be idle.
  Goroutine *waiter;   ///< In synctest.Wait.
  services::Alarm *firstAlarm;
  services::Alarm *lastAlarm;
};

namespace lowgo::services {
namespace {

using platform::Guard;
using scheduler::Goroutine;
using scheduler::WaitReason;

enum BubbleOutcome : std::uint8_t { Finished, Deadlocked, Leaked };

/// Midnight UTC on 1 January 2000.
constexpr Nanoseconds fakeEpoch = 946684800 * platform::second;

void adjust(Bubble &bubble, Int busy, Int members = 0) {
  bubble.lock.lock();
  bubble.members += members;
  bubble.busy += busy;
  Goroutine *director = bubble.busy == 0 ? std::exchange(bubble.director, nullptr) : nullptr;
  bubble.lock.unlock();
  if (director)
    scheduler::ready(director);
}

void onStarted(Goroutine *member) { adjust(*member->bubble, 1, 1); }

void onExited(Goroutine *member) {
  if (member->bubble->main == member)
    member->bubble->main = nullptr;
  adjust(*member->bubble, -1, -1);
}

template <Int Change> void onWaitChanged(Goroutine *member) {
  if (member->waitReason >= scheduler::firstDurableWait)
    adjust(*member->bubble, Change);
}

void unlink(Bubble &bubble, Alarm &alarm) {
  if (!alarm.fakeTime)
    return;
  (alarm.earlier ? alarm.earlier->later : bubble.firstAlarm) = alarm.later;
  (alarm.later ? alarm.later->earlier : bubble.lastAlarm) = alarm.earlier;
  alarm.fakeTime = 0;
  alarm.earlier = alarm.later = nullptr;
}

/// Does the next thing in an idle bubble, and releases its lock. Returns false if nothing more can happen.
bool advance(Bubble &bubble) {
  Alarm *alarm = bubble.firstAlarm;
  bool isDue = alarm && alarm->fakeTime <= bubble.now;
  if (!isDue && bubble.waiter) {
    Goroutine *waiter = std::exchange(bubble.waiter, nullptr);
    bubble.lock.unlock();
    scheduler::ready(waiter);
    return true;
  }
  // Time stops when the main goroutine ends.
  if (!isDue && (!alarm || !bubble.main)) {
    bubble.lock.unlock();
    return false;
  }
  bubble.now = std::max(bubble.now, alarm->fakeTime);
  unlink(bubble, *alarm);
  bubble.lock.unlock();
  alarm->fire(alarm, 0, bubble.now);
  return true;
}

void lockWhenIdle(Bubble &bubble) {
  for (bubble.lock.lock(); bubble.busy > 0; bubble.lock.lock()) {
    bubble.director = scheduler::current();
    scheduler::park(WaitReason::SynctestRun, bubble.lock);
  }
}

/// Inlined, its record would leave unused words in every sleeper's frame, and stale pointers in them.
LOWGO_NOINLINE void sleepInBubble(Bubble &bubble, Nanoseconds duration) {
  struct Sleeper : Alarm {
    Goroutine *goroutine;
  } sleeper{};
  sleeper.fire = [](scheduler::Timer *timer, Word, Nanoseconds) {
    scheduler::ready(static_cast<Sleeper *>(timer)->goroutine);
  };
  sleeper.bubble = &bubble;
  sleeper.goroutine = scheduler::current();
  // It cannot fire before this goroutine waits.
  sleeper.start(after(bubble.now, duration));
  scheduler::beginWait(WaitReason::Sleep);
  scheduler::suspend();
}

} // namespace

Nanoseconds Alarm::now() const { return bubble ? bubble->now : platform::now(); }

void Alarm::start(Nanoseconds when) {
  if (!bubble)
    return scheduler::startTimer(this, when);
  Guard guard(bubble->lock);
  unlink(*bubble, *this);
  for (earlier = bubble->lastAlarm; earlier && earlier->fakeTime > when; earlier = earlier->earlier)
    later = earlier;
  (earlier ? earlier->later : bubble->firstAlarm) = this;
  (later ? later->earlier : bubble->lastAlarm) = this;
  fakeTime = when;
}

void Alarm::stop() {
  if (!bubble) {
    scheduler::stopTimer(this);
    return;
  }
  Guard guard(bubble->lock);
  unlink(*bubble, *this);
}

extern "C" LOWGO_FAST_PATH Bubble *lowgo_currentBubble() { return scheduler::current()->bubble; }
extern "C" void lowgo_enterBubble(Bubble *bubble) { scheduler::current()->bubble = bubble; }
extern "C" void lowgo_holdBubble(Bubble *bubble, Int change) { adjust(*bubble, change); }

extern "C" Int lowgo_runBubble(const abi::Closure *body) {
  scheduler::bubbleHooks = {onStarted, onExited, onWaitChanged<-1>, onWaitChanged<+1>};
  Bubble &bubble = *heap::make<Bubble>();
  bubble.now = fakeEpoch;
  bubble.main = scheduler::create(body, 0, &bubble, scheduler::returnAddress());
  scheduler::ready(bubble.main);
  do
    lockWhenIdle(bubble);
  while (advance(bubble));
  if (bubble.members == 0)
    return Finished;
  return bubble.main ? Deadlocked : Leaked;
}

extern "C" bool lowgo_awaitBubble() {
  Bubble &bubble = *scheduler::current()->bubble;
  {
    Guard guard(bubble.lock);
    if (bubble.waiter)
      return false;
    bubble.waiter = scheduler::current();
  }
  scheduler::beginWait(WaitReason::SynctestWait);
  scheduler::suspend();
  return true;
}

extern "C" void lowgo_sleep(Nanoseconds duration) {
  if (Bubble *bubble = scheduler::current()->bubble)
    sleepInBubble(*bubble, duration);
  else
    scheduler::sleep(duration);
}

} // namespace lowgo::services
