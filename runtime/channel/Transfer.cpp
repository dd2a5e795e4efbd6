// Sending and receiving on one channel.
//
// What is inlined into Go code handles a buffer that nobody waits on. Anything else is a call, which does not
// itself park: it hands back the switch to make. Made from the Go function, that leaves no return to
// mispredict.
#include "abi/Entries.h"
#include "channel/Channel.h"
#include "channel/Events.h"
#include "channel/Timers.h"
#include "scheduler/Switch.h"

#include <utility>

namespace lowgo::channel {

using scheduler::Goroutine;
using scheduler::WaitReason;

/// What is left of an operation.
struct Remainder {
  Goroutine *self;
  platform::Context *target; ///< Null if there is no need to wait.
};

namespace {

static_assert(sizeof(Waiter) < sizeof(Goroutine::scratch), "the last word is `awaited`");

LOWGO_INLINE Waiter &waiterOf(Goroutine *goroutine) {
  return *reinterpret_cast<Waiter *>(goroutine->scratch);
}

/// Returns false if the channel was closed.
LOWGO_INLINE bool finish(Remainder remainder) {
  if (remainder.target) {
    scheduler::switchContext(remainder.self, remainder.target);
    remainder.self->setAwaited(nullptr);
  }
  return waiterOf(remainder.self).succeeded;
}

LOWGO_INLINE void unlockAndWake(Channel *channel, Attempt attempt) {
  channel->lock.unlock();
  if (attempt.woken)
    scheduler::readyNext(attempt.woken);
}

/// Releases the lock, after queueing the goroutine if the attempt failed.
LOWGO_INLINE Remainder conclude(Channel *channel, Attempt attempt, WaitQueue &queue, void *element,
                                WaitReason reason) {
  Goroutine *self = scheduler::current();
  Waiter &waiter = waiterOf(self);
  if (attempt.outcome != Attempt::WouldBlock) {
    unlockAndWake(channel, attempt);
    waiter.succeeded = attempt.outcome == Attempt::Done;
    return {self, nullptr};
  }
  waiter.goroutine = self;
  waiter.element = element;
  waiter.winner = nullptr;
  queue.push(&waiter);
  note(eventOf(&queue == &channel->senders, Attempt::WouldBlock), channel);
  self->setAwaited(channel);
  scheduler::beginWait(reason);
  channel->lock.unlock();
  return {self, scheduler::routeTo(scheduler::chooseNext())};
}

LOWGO_INLINE bool pushIfPlain(Channel *channel, const void *value, Word size) {
  if (channel->count.load(relaxed) == channel->capacity || !channel->receivers.empty() ||
      channel->flags.load(relaxed))
    return false;
  pushElement(channel, value, size);
  channel->lock.unlock();
  return true;
}

LOWGO_INLINE bool popIfPlain(Channel *channel, void *value, Word size) {
  if (channel->count.load(relaxed) == 0 || !channel->senders.empty() || channel->has(Channel::Special))
    return false;
  popElement(channel, value, size);
  channel->lock.unlock();
  return true;
}

[[noreturn]] void waitOnNil(bool isSend) {
  note(eventOf(isSend, Attempt::WouldBlock), nullptr);
  scheduler::parkForever(isSend ? WaitReason::ChanSendNil : WaitReason::ChanReceiveNil);
}

/// For a select with one case and a default.
LOWGO_INLINE Attempt::Outcome noteTry(bool isSend, Attempt::Outcome outcome, const Channel *channel) {
  if (outcome == Attempt::WouldBlock)
    note(Event::TookDefault, nullptr, /*isInSelect=*/true);
  else
    note(eventOf(isSend, outcome), channel, /*isInSelect=*/true);
  return outcome;
}

constexpr const char *sendOutsideBubble = "send on synctest channel from outside bubble";

void prepareSpecialReceive(Channel *channel) {
  checkBubble(channel, "receive on synctest channel from outside bubble");
  if (channel->timer)
    timerHooks.poll(channel->timer);
}

LOWGO_NOINLINE Remainder receiveSpecial(Channel *channel, void *value) {
  prepareSpecialReceive(channel);
  if (channel->timer)
    timerHooks.beginWaiting(channel->timer);
  channel->lock.lock();
  Remainder remainder = conclude(channel, tryReceive(channel, value), channel->receivers, value,
                                 channel->bubble ? WaitReason::DurableChanReceive : WaitReason::ChanReceive);
  finish(remainder);
  if (channel->timer)
    timerHooks.endWaiting(channel->timer);
  return {remainder.self, nullptr};
}

} // namespace

// The calls that the fast paths make. `isLocked` says whether they got the lock.

LOWGO_NOINLINE Remainder sendOrQueue(Channel *channel, const void *value, bool isLocked) {
  if (!isLocked) [[unlikely]] {
    if (!channel)
      waitOnNil(/*isSend=*/true);
    channel->lock.lock();
  }
  if (channel->bubble) [[unlikely]]
    checkBubble(channel, sendOutsideBubble);
  return conclude(channel, trySend(channel, value), channel->senders, const_cast<void *>(value),
                  channel->bubble ? WaitReason::DurableChanSend : WaitReason::ChanSend);
}

LOWGO_NOINLINE Remainder receiveOrQueue(Channel *channel, void *value, bool isLocked) {
  if (!isLocked) [[unlikely]] {
    if (!channel)
      waitOnNil(/*isSend=*/false);
    channel->lock.lock();
  }
  if (channel->has(Channel::Special)) [[unlikely]] {
    channel->lock.unlock();
    return receiveSpecial(channel, value);
  }
  return conclude(channel, tryReceive(channel, value), channel->receivers, value, WaitReason::ChanReceive);
}

LOWGO_NOINLINE bool sendIfReady(Channel *channel, const void *value, bool isLocked) {
  if (!isLocked)
    channel->lock.lock();
  if (channel->bubble) [[unlikely]]
    checkBubble(channel, sendOutsideBubble);
  Attempt attempt = trySend(channel, value);
  unlockAndWake(channel, attempt);
  if (noteTry(true, attempt.outcome, channel) == Attempt::Closed)
    panicSendOnClosed();
  return attempt.outcome == Attempt::Done;
}

LOWGO_NOINLINE Attempt::Outcome receiveIfReady(Channel *channel, void *value, bool isLocked) {
  if (channel->has(Channel::Special)) [[unlikely]] {
    if (std::exchange(isLocked, false))
      channel->lock.unlock();
    prepareSpecialReceive(channel);
  }
  if (!isLocked)
    channel->lock.lock();
  Attempt attempt = tryReceive(channel, value);
  unlockAndWake(channel, attempt);
  return noteTry(false, attempt.outcome, channel);
}

extern "C" {

void lowgo_block() { scheduler::parkForever(WaitReason::SelectNoCases); }

LOWGO_FAST_PATH void lowgo_chansend1(Channel *channel, const void *value, Word size) {
  bool isLocked = channel && channel->lock.tryLock();
  bool isSent =
      (isLocked && pushIfPlain(channel, value, size)) || finish(sendOrQueue(channel, value, isLocked));
  note(isSent ? Event::Sent : Event::SendFailed, channel);
  if (!isSent)
    panicSendOnClosed();
}

LOWGO_FAST_PATH bool lowgo_chanrecv2(Channel *channel, void *value, Word size) {
  bool isLocked = channel && channel->lock.tryLock();
  bool isReceived =
      (isLocked && popIfPlain(channel, value, size)) || finish(receiveOrQueue(channel, value, isLocked));
  note(isReceived ? Event::Received : Event::ReceivedNothing, channel);
  return isReceived;
}

LOWGO_FAST_PATH void lowgo_chanrecv1(Channel *channel, void *value, Word size) {
  lowgo_chanrecv2(channel, value, size);
}

LOWGO_FAST_PATH bool lowgo_selectnbsend(Channel *channel, const void *value, Word size) {
  if (!channel || !(channel->mightSend() || channel->has(Channel::Special))) {
    noteTry(true, Attempt::WouldBlock, channel);
    return false;
  }
  bool isLocked = channel->lock.tryLock();
  if (isLocked && pushIfPlain(channel, value, size)) {
    noteTry(true, Attempt::Done, channel);
    return true;
  }
  return sendIfReady(channel, value, isLocked);
}

LOWGO_FAST_PATH abi::TryReceiveResult lowgo_selectnbrecv(Channel *channel, void *value, Word size) {
  if (!channel || !(channel->mightReceive() || channel->has(Channel::Special))) {
    noteTry(false, Attempt::WouldBlock, channel);
    return {false, false};
  }
  bool isLocked = channel->lock.tryLock();
  if (isLocked && popIfPlain(channel, value, size)) {
    noteTry(false, Attempt::Done, channel);
    return {true, true};
  }
  Attempt::Outcome outcome = receiveIfReady(channel, value, isLocked);
  return {outcome != Attempt::WouldBlock, outcome == Attempt::Done};
}

} // extern "C"

} // namespace lowgo::channel
