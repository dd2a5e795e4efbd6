// Making and closing channels, and what timers need of them.
#include "channel/Channel.h"

#include "channel/Events.h"
#include "channel/Timers.h"
#include "heap/Allocate.h"
#include "panic/Panic.h"
#include "scheduler/Stack.h"
#include "scheduler/Switch.h"

namespace lowgo::channel {
namespace {

void releaseAll(WaitQueue &queue, Word bytesToZero, scheduler::GoroutineList &woken) {
  while (Waiter *waiter = queue.claimFirst()) {
    if (waiter->element && bytesToZero > 0)
      zeroBytes(waiter->element, bytesToZero);
    scheduler::endWait(waiter->goroutine);
    woken.push(waiter->complete(false));
  }
}

} // namespace

TimerHooks timerHooks;

LOWGO_NOINLINE void panicSendOnClosed() { panic::raisePlain("send on closed channel"); }

LOWGO_NOINLINE void checkBubble(const Channel *channel, const char *message) {
  // A timer's callback has no goroutine.
  if (channel->bubble && scheduler::current() && channel->bubble != scheduler::current()->bubble)
    fatal(message);
}

extern "C" {

Channel *lowgo_makechan(Int capacity, Word elementSize, bool hasPointers, abi::ChannelSite *site) {
  Word bytes = 0;
  if (capacity < 0 || __builtin_mul_overflow(capacity, elementSize, &bytes) ||
      bytes > heap::maxAllocationBytes - sizeof(Channel))
    panic::raisePlain("makechan: size out of range");
  // Waiters are not in the heap, so without pointers in the buffer only a bubble needs scanning. A timer's
  // channel has them.
  scheduler::Bubble *bubble = scheduler::current()->bubble;
  auto *channel = static_cast<Channel *>(
      heap::allocate(sizeof(Channel) + bytes, (hasPointers && capacity > 0) || bubble));
  channel->elementSize = elementSize;
  channel->siteAddress = addressOf(site);
  if (std::atomic_ref madeAt(site->madeAt); !madeAt.load(relaxed)) [[unlikely]]
    madeAt.store(scheduler::returnAddress(), relaxed);
  channel->capacity = capacity;
  channel->bubble = bubble;
  channel->flags.store(bubble ? Channel::InBubble : 0, relaxed);
  return channel;
}

void lowgo_closechan(Channel *channel) {
  if (!channel)
    panic::raisePlain("close of nil channel");
  checkBubble(channel, "close of synctest channel from outside bubble");
  channel->lock.lock();
  note(channel->has(Channel::Closed) ? Event::ClosedAgain : Event::Closed, channel);
  if (channel->has(Channel::Closed)) {
    channel->lock.unlock();
    panic::raisePlain("close of closed channel");
  }
  channel->flags.store(channel->flags.load(relaxed) | Channel::Closed, release);
  scheduler::GoroutineList woken;
  releaseAll(channel->receivers, channel->elementSize, woken);
  releaseAll(channel->senders, 0, woken);
  channel->lock.unlock();
  if (woken.size() > scheduler::RunQueue::capacity)
    scheduler::pushGlobal(woken);
  if (!woken.empty())
    scheduler::ready(woken.pop());
  while (!woken.empty())
    scheduler::readyLast(woken.pop());
}

LOWGO_FAST_PATH Int lowgo_chanlen(Channel *channel) {
  return channel ? static_cast<Int>(channel->visibleLength()) : 0;
}

LOWGO_FAST_PATH Int lowgo_chancap(Channel *channel) {
  return channel ? static_cast<Int>(channel->visibleCapacity()) : 0;
}

} // extern "C"

void attachTimer(Channel *channel, void *timer) {
  channel->timer = timer;
  channel->flags |= Channel::HasTimer;
}

bool sendFromTimer(Channel *channel, const void *value) {
  channel->lock.lock();
  Attempt attempt = trySend(channel, value);
  channel->lock.unlock();
  if (attempt.woken)
    scheduler::ready(attempt.woken);
  return attempt.outcome == Attempt::Done;
}

bool discardBuffered(Channel *channel) {
  platform::Guard guard(channel->lock);
  bool hadAny = channel->count > 0;
  while (channel->count > 0)
    popElement(channel, nullptr, channel->elementSize);
  return hadAny;
}

} // namespace lowgo::channel
