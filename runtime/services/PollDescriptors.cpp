// What internal/poll waits on: the readiness, deadlines and closing of one file descriptor.
//
// epoll reports edges, so readiness is remembered until a wait consumes it. Records lie outside the collected
// heap and are reused but never freed, which makes a late event or timer harmless: at worst a reader tries
// once too often.
#include "platform/Memory.h"
#include "scheduler/Poller.h"
#include "scheduler/Scheduler.h"
#include "scheduler/Timer.h"

#include <linux/eventpoll.h>
#include <utility>

namespace lowgo::services {
namespace {

using platform::Guard;
using platform::Nanoseconds;
using scheduler::Goroutine;
using scheduler::GoroutineList;

/// internal/poll's result codes.
enum PollResult : std::uint8_t { Ready, Closing, TimedOut, NotPollable };

struct Descriptor;

/// Reading or writing. internal/poll lets one goroutine at a time wait for each. The base is the deadline's.
struct Direction : scheduler::Timer {
  Descriptor *owner;
  Goroutine *waiter;
  Nanoseconds deadline; ///< Zero for none.
  std::atomic<bool> isReady;
  std::atomic<bool> hasExpired;

  void wake(GoroutineList &woken) {
    if (waiter)
      woken.push(std::exchange(waiter, nullptr));
  }
};

struct alignas(cacheLineBytes) Descriptor {
  platform::SpinLock lock;
  std::atomic<bool> isClosing;
  std::atomic<bool> hasFailed; ///< epoll reported an error and nothing else.
  std::uint16_t generation;    ///< Tells events for an earlier use from those for this one.
  int number;
  Descriptor *nextFree;
  Direction reading;
  Direction writing;

  Direction &direction(Int mode) { return mode == 'r' ? reading : writing; }

  PollResult fault(const Direction &direction) const {
    if (isClosing.load(relaxed))
      return Closing;
    if (direction.hasExpired.load(relaxed))
      return TimedOut;
    // A write finds out about the error, more precisely, by itself.
    return &direction == &reading && hasFailed.load(relaxed) ? NotPollable : Ready;
  }
};

constexpr int generationShift = 48;

struct {
  platform::Mutex lock;
  Descriptor *firstFree;
  bool hasStarted;
} pool{};

void readyAll(GoroutineList &woken) {
  while (Goroutine *goroutine = woken.pop())
    scheduler::ready(goroutine);
}

void onEvent(Word token, std::uint32_t events, GoroutineList &woken) {
  Descriptor &descriptor = *pointerTo<Descriptor>(token & ((Word{1} << generationShift) - 1));
  Guard guard(descriptor.lock);
  if (descriptor.generation != token >> generationShift)
    return;
  descriptor.hasFailed.store(events == EPOLLERR, relaxed);
  auto report = [&](Direction &direction, std::uint32_t relevant) {
    if (events & (relevant | EPOLLHUP | EPOLLERR)) {
      direction.isReady.store(true, relaxed);
      direction.wake(woken);
    }
  };
  report(descriptor.reading, EPOLLIN | EPOLLRDHUP);
  report(descriptor.writing, EPOLLOUT);
}

void onDeadline(scheduler::Timer *timer, Word, Nanoseconds now) {
  Direction &direction = *static_cast<Direction *>(timer);
  GoroutineList woken;
  direction.owner->lock.lock();
  if (direction.deadline != 0 && direction.deadline <= now) {
    direction.hasExpired.store(true, relaxed);
    direction.wake(woken);
  }
  direction.owner->lock.unlock();
  readyAll(woken);
}

/// `delay` is zero for no deadline, and negative for one that has passed. The descriptor is locked.
void setDeadline(Direction &direction, Nanoseconds delay, GoroutineList &woken) {
  if (delay <= 0 && direction.deadline != 0)
    scheduler::stopTimer(&direction);
  direction.deadline = delay > 0 ? platform::after(platform::now(), delay) : 0;
  direction.hasExpired.store(delay < 0, relaxed);
  if (delay > 0)
    scheduler::startTimer(&direction, direction.deadline);
  else if (delay < 0)
    direction.wake(woken);
}

void refillPool() {
  constexpr Word count = 256;
  auto *batch = static_cast<Descriptor *>(platform::mapMemory(count * sizeof(Descriptor)));
  for (Descriptor *descriptor = batch + count; descriptor-- != batch;) {
    descriptor->nextFree = std::exchange(pool.firstFree, descriptor);
    for (Direction *direction : {&descriptor->reading, &descriptor->writing}) {
      direction->owner = descriptor;
      direction->fire = onDeadline;
    }
  }
}

Descriptor &takeFromPool() {
  Guard guard(pool.lock);
  if (!std::exchange(pool.hasStarted, true))
    scheduler::startPoller(onEvent);
  if (!pool.firstFree)
    refillPool();
  return *std::exchange(pool.firstFree, pool.firstFree->nextFree);
}

void returnToPool(Descriptor &descriptor) {
  {
    Guard guard(descriptor.lock);
    ++descriptor.generation;
    descriptor.isClosing = descriptor.hasFailed = false;
    descriptor.reading.isReady = descriptor.writing.isReady = false;
  }
  Guard guard(pool.lock);
  descriptor.nextFree = std::exchange(pool.firstFree, &descriptor);
}

struct OpenResult {
  Descriptor *descriptor;
  Int error;
};

} // namespace

extern "C" OpenResult lowgo_pollOpen(Int number) {
  Descriptor &descriptor = takeFromPool();
  descriptor.number = static_cast<int>(number);
  Word token = addressOf(&descriptor) | Word{descriptor.generation} << generationShift;
  if (int error = scheduler::addToPoller(descriptor.number, token)) {
    returnToPool(descriptor);
    return {nullptr, error};
  }
  return {&descriptor, 0};
}

/// Follows lowgo_pollUnblock, once nobody uses the descriptor.
extern "C" void lowgo_pollClose(Descriptor *descriptor) {
  scheduler::removeFromPoller(descriptor->number);
  returnToPool(*descriptor);
}

/// Comes before each attempt to read or write, which makes older readiness stale.
extern "C" Int lowgo_pollReset(Descriptor *descriptor, Int mode) {
  Direction &direction = descriptor->direction(mode);
  PollResult fault = descriptor->fault(direction);
  if (fault == Ready)
    direction.isReady.store(false, relaxed);
  return fault;
}

extern "C" Int lowgo_pollWait(Descriptor *descriptor, Int mode) {
  Direction &direction = descriptor->direction(mode);
  for (bool hasWaited = false;; hasWaited = true) {
    descriptor->lock.lock();
    PollResult fault = descriptor->fault(direction);
    // An event that woke this goroutine wins over a deadline that passed while it waited to run.
    bool isReady = (hasWaited || fault == Ready) && direction.isReady.exchange(false, relaxed);
    if (isReady || fault != Ready) {
      descriptor->lock.unlock();
      return isReady && fault != Closing ? Ready : fault;
    }
    direction.waiter = scheduler::current();
    scheduler::pollWaiters.fetch_add(1);
    scheduler::park(scheduler::WaitReason::IOWait, descriptor->lock);
    scheduler::pollWaiters.fetch_sub(1);
  }
}

extern "C" void lowgo_pollSetDeadline(Descriptor *descriptor, Nanoseconds delay, Int mode) {
  GoroutineList woken;
  descriptor->lock.lock();
  if (!descriptor->isClosing.load(relaxed)) {
    if (mode != 'w')
      setDeadline(descriptor->reading, delay, woken);
    if (mode != 'r')
      setDeadline(descriptor->writing, delay, woken);
  }
  descriptor->lock.unlock();
  readyAll(woken);
}

extern "C" void lowgo_pollUnblock(Descriptor *descriptor) {
  GoroutineList woken;
  descriptor->lock.lock();
  descriptor->isClosing.store(true, relaxed);
  for (Direction *direction : {&descriptor->reading, &descriptor->writing}) {
    setDeadline(*direction, 0, woken);
    direction->wake(woken);
  }
  descriptor->lock.unlock();
  readyAll(woken);
}

extern "C" bool lowgo_isPollerDescriptor(Int number) {
  return scheduler::isPollerDescriptor(static_cast<int>(number));
}

} // namespace lowgo::services
