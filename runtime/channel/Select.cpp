// Select: complete exactly one of several channel operations.
//
//   1. Peek at the channels without locks. If some look ready, try one at random under its lock alone.
//   2. Otherwise lock each distinct channel, waiting only in address order to rule out deadlock.
//   3. Try the cases that look ready in random order. Take the first that is, or else the default.
//   4. With neither, queue a waiter on every channel and park, releasing the locks.
//   5. On waking, withdraw the waiters that lost.
//
// Only step 3 may choose the default, because only there is every channel seen at the same instant.
#include "channel/Select.h"

#include "channel/Events.h"
#include "channel/Timers.h"
#include "heap/Allocate.h"
#include "platform/Random.h"
#include "scheduler/Switch.h"

#include <utility>

namespace lowgo::channel {
namespace {

using abi::SelectResult;
using scheduler::WaitReason;
using CaseIndex = std::uint16_t;

constexpr SelectResult noCase{-1, false};

struct Select : SelectCases {
  /// Room for the cases that look ready, which are drawn at random. Then as much for those whose locks are
  /// held.
  CaseIndex *pollOrder;

  CaseIndex *lockOrder() const { return pollOrder + count; }
  Channel *channelOf(Word index) const { return cases[index].channel; }
  WaitQueue &queueOf(Word index) const {
    return index < sends ? channelOf(index)->senders : channelOf(index)->receivers;
  }

  /// Visits the cases whose channel is not nil.
  template <class Visit> LOWGO_INLINE void forEachCase(const Visit &visit) const {
    for (Word index = 0; index < count; ++index)
      if (Channel *channel = channelOf(index))
        visit(index, channel);
  }

  LOWGO_INLINE Attempt attempt(Word index) const {
    return index < sends ? trySend(channelOf(index), cases[index].element)
                         : tryReceive(channelOf(index), cases[index].element);
  }

  /// With no lock held.
  LOWGO_INLINE SelectResult conclude(Word index, Attempt attempt) const {
    note(eventOf(index < sends, attempt.outcome), channelOf(index), /*isInSelect=*/true);
    if (attempt.woken)
      scheduler::readyNext(attempt.woken);
    if (index < sends && attempt.outcome == Attempt::Closed) [[unlikely]]
      panicSendOnClosed();
    return {static_cast<Int>(index), index >= sends && attempt.outcome == Attempt::Done};
  }
};

struct Survey {
  Word ready;
  Byte flags; ///< Of all the channels together.

  bool isAnySpecial() const { return flags & Channel::Special; }
};

/// Lists the cases that look ready in the poll order.
LOWGO_INLINE Survey survey(Select select) {
  Survey result{};
  auto scan = [&](Word begin, Word end, auto mightProceed) {
    for (Word index = begin; index < end; ++index)
      if (const Channel *channel = select.channelOf(index)) {
        select.pollOrder[result.ready] = index;
        result.ready += mightProceed(channel);
        result.flags |= channel->flags.load(relaxed);
      }
  };
  scan(0, select.sends, [](const Channel *channel) { return channel->mightSend(); });
  scan(select.sends, select.count, [](const Channel *channel) { return channel->mightReceive(); });
  return result;
}

/// Takes one of the first `ready` entries out of the poll order.
LOWGO_INLINE Word drawCase(const Select &select, Word ready) {
  return std::exchange(select.pollOrder[ready > 1 ? platform::randomBelow(ready) : 0],
                       select.pollOrder[ready - 1]);
}

LOWGO_INLINE void unlockAll(const Select &select, Word locks) {
  for (CaseIndex index : std::span(select.lockOrder(), locks))
    select.channelOf(index)->lock.unlock();
}

LOWGO_NOINLINE Word lockInAddressOrder(const Select &select) {
  CaseIndex *order = select.lockOrder();
  CaseIndex *end = order;
  select.forEachCase([&](Word index, Channel *) { *end++ = index; });
  auto address = [&](CaseIndex index) { return addressOf(select.channelOf(index)); };
  std::ranges::sort(order, end, {}, address);
  end = std::ranges::unique(order, end, {}, address).begin();
  for (CaseIndex index : std::span(order, end))
    select.channelOf(index)->lock.lock();
  return end - order;
}

/// Returns the number of locks. Trying needs no order, so sorting is left for contention or a repeated
/// channel.
LOWGO_INLINE Word lockAll(const Select &select) {
  Word locks = 0;
  if (scheduler::isSolo())
    return locks;
  for (Word index = 0; index < select.count; ++index) {
    if (!select.channelOf(index))
      continue;
    if (!select.channelOf(index)->lock.tryLock()) [[unlikely]] {
      unlockAll(select, locks);
      return lockInAddressOrder(select);
    }
    select.lockOrder()[locks++] = index;
  }
  return locks;
}

WaitReason reasonToWait(const Select &select) {
  bool isDurable = true;
  select.forEachCase([&](Word, const Channel *channel) { isDurable &= channel->bubble != nullptr; });
  return isDurable ? WaitReason::DurableSelect : WaitReason::Select;
}

LOWGO_INLINE Word parkOnAll(const Select &select, Word locks, Waiter *waiters) {
  scheduler::Goroutine *self = scheduler::current();
  std::atomic<Waiter *> winner = nullptr;
  select.forEachCase([&](Word index, Channel *) {
    waiters[index].goroutine = self;
    waiters[index].element = select.cases[index].element;
    waiters[index].winner = &winner;
    select.queueOf(index).push(&waiters[index]);
  });
  note(Event::WaitsInSelect, nullptr, /*isInSelect=*/true);
  self->setAwaited(static_cast<const SelectCases *>(&select));
  scheduler::beginWait(self->bubble ? reasonToWait(select) : WaitReason::Select);
  unlockAll(select, locks);
  scheduler::switchContext(self, scheduler::routeTo(scheduler::chooseNext()));

  self->setAwaited(nullptr);
  Word chosen = winner.load(relaxed) - waiters;
  select.forEachCase([&](Word index, Channel *channel) {
    if (index == chosen)
      return;
    channel->lock.lock();
    select.queueOf(index).remove(&waiters[index]);
    channel->lock.unlock();
  });
  return chosen;
}

/// Steps 2 to 5. `waiters` is null if there is a default.
LOWGO_INLINE Choice chooseUnderLocks(const Select &select, Waiter *waiters) {
  Word locks = lockAll(select);
  for (Word ready = survey(select).ready; ready > 0; --ready) {
    Word index = drawCase(select, ready);
    if (Attempt attempt = select.attempt(index); attempt.outcome != Attempt::WouldBlock) {
      unlockAll(select, locks);
      return {static_cast<Int>(index), attempt};
    }
  }
  if (!waiters) {
    unlockAll(select, locks);
    note(Event::TookDefault, nullptr, /*isInSelect=*/true);
    return {noCase.index, {}};
  }
  Word index = parkOnAll(select, locks, waiters);
  return {static_cast<Int>(index),
          {waiters[index].succeeded ? Attempt::Done : Attempt::Closed},
          /*hasParked=*/true};
}

LOWGO_NOINLINE void tellTimers(const Select &select, void (*hook)(void *)) {
  select.forEachCase([&](Word, const Channel *channel) {
    if (channel->timer)
      hook(channel->timer);
  });
}

LOWGO_NOINLINE SelectResult selectUnderLocks(const Select &select, Waiter *waiters, bool isAnySpecial,
                                             auto observe) {
  if (isAnySpecial && waiters) [[unlikely]]
    tellTimers(select, timerHooks.beginWaiting);
  Choice choice = chooseUnderLocks(select, waiters);
  if (isAnySpecial && waiters) [[unlikely]]
    tellTimers(select, timerHooks.endWaiting);
  observe(choice);
  return choice.index < 0 ? noCase : select.conclude(choice.index, choice.attempt);
}

/// A frame for each size, so that a small select does not outgrow a small stack.
template <Word MostCases>
LOWGO_NOINLINE SelectResult selectWithWaiters(const Select &select, bool isAnySpecial, auto observe) {
  Waiter waiters[MostCases];
  return selectUnderLocks(select, waiters, isAnySpecial, observe);
}

LOWGO_INLINE SelectResult selectOrWait(const Select &select, bool isAnySpecial, auto observe) {
  if (select.count <= 3)
    return selectWithWaiters<3>(select, isAnySpecial, observe);
  if (select.count <= 16)
    return selectWithWaiters<16>(select, isAnySpecial, observe);
  auto *waiters = static_cast<Waiter *>(heap::allocateUninitialized(select.count * sizeof(Waiter)));
  return selectUnderLocks(select, waiters, isAnySpecial, observe);
}

LOWGO_NOINLINE Survey surveySpecial(Select select) {
  select.forEachCase([](Word, const Channel *channel) {
    checkBubble(channel, "select on synctest channel from outside bubble");
  });
  tellTimers(select, timerHooks.poll);
  return survey(select);
}

LOWGO_INLINE SelectResult runSelect(abi::SelectCase *cases, CaseIndex *order, Int sends, Int receives,
                                    bool block, auto observe) {
  const Select select{{cases, static_cast<Word>(sends), static_cast<Word>(sends + receives)}, order};
  // A copy for the calls lets this one stay in registers.
  auto copy = [&] { return Select{{cases, select.sends, select.count}, order}; };
  Survey found = survey(select);
  if (found.isAnySpecial()) [[unlikely]]
    found = surveySpecial(copy());
  if (found.ready > 0) {
    // The caller will mispredict a random choice, so that should not have to wait for the survey's loads.
    Word index =
        found.ready == select.count ? platform::randomBelow(select.count) : drawCase(select, found.ready);
    Channel *channel = select.channelOf(index);
    channel->lock.lock();
    Attempt attempt = select.attempt(index);
    channel->lock.unlock();
    if (attempt.outcome != Attempt::WouldBlock) [[likely]] {
      observe(Choice{static_cast<Int>(index), attempt});
      return select.conclude(index, attempt);
    }
  }
  return block ? selectOrWait(copy(), found.isAnySpecial(), observe)
               : selectUnderLocks(copy(), nullptr, found.isAnySpecial(), observe);
}

} // namespace

extern "C" SelectResult lowgo_selectgo(abi::SelectCase *cases, CaseIndex *order, Int sends, Int receives,
                                       bool block) {
  return runSelect(cases, order, sends, receives, block, [](const Choice &) {});
}

SelectResult selectAndObserve(abi::SelectCase *cases, CaseIndex *order, Int sends, Int receives, bool block,
                              FunctionRef<void(const Choice &)> observe) {
  return runSelect(cases, order, sends, receives, block, observe);
}

} // namespace lowgo::channel
