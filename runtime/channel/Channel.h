// A channel, and the steps that all operations on one are made of.
//
// Invariants, while the lock is free. Live waiters are those whose select has not been won elsewhere.
//   - If live receivers wait, the buffer is empty. If live senders wait, it is full.
//   - Both kinds wait only on an unbuffered channel, and then they belong to one select.
//   - Nobody waits on a closed channel.
// The atomic fields change under the lock, and are also peeked at without it.
#pragma once

#include "channel/WaitQueue.h"

namespace lowgo::abi {

/// The buffer follows.
struct Channel {
  enum Flag : std::uint8_t { Closed = 1, HasTimer = 2, InBubble = 4, Special = HasTimer | InBubble };

  scheduler::WorkerLock lock;
  std::atomic<std::uint8_t> flags;
  std::uint16_t elementSize; ///< Go allows no more.
  std::uint32_t siteAddress; ///< The executable lies below 2 GB.
  std::atomic<Word> count;
  Word capacity;
  Word oldest; ///< The index of the next element to receive.
  channel::WaitQueue receivers;
  channel::WaitQueue senders;
  void *timer;
  scheduler::Bubble *bubble;

  LOWGO_INLINE bool has(Flag flag) const { return flags.load(acquire) & flag; }
  LOWGO_INLINE Byte *slot(Word index, Word size) { return reinterpret_cast<Byte *>(this + 1) + index * size; }

  const ChannelSite &site() const { return *pointerTo<ChannelSite>(siteAddress); }

  /// `len` and `cap`. A timer's channel hides its buffer.
  LOWGO_INLINE Word visibleLength() const { return has(HasTimer) ? 0 : count.load(acquire); }
  LOWGO_INLINE Word visibleCapacity() const { return has(HasTimer) ? 0 : capacity; }

  /// Without the lock, false is certain for some instant of the call: each looks at `flags` last, and only
  /// one of the other two terms can be true for a given capacity. True may be due to a waiter that is no
  /// longer live.
  LOWGO_INLINE bool mightSend() const {
    bool hasRoom = count.load(acquire) < capacity;
    bool isAwaited = !receivers.empty();
    return hasRoom | isAwaited | has(Closed);
  }
  LOWGO_INLINE bool mightReceive() const {
    bool hasElement = count.load(acquire) > 0;
    bool isAwaited = !senders.empty();
    return hasElement | isAwaited | has(Closed);
  }
};

} // namespace lowgo::abi

namespace lowgo::channel {

using abi::Channel;

/// The size is often unknown here, and most often a word or nothing.
LOWGO_INLINE void copyElement(void *to, const void *from, Word size) {
  if (size == 8) [[likely]]
    copyBytes(to, from, 8);
  else if (size == 16)
    copyBytes(to, from, 16);
  else if (size != 0)
    copyBytes(to, from, size);
}

// The rest needs the lock.

LOWGO_INLINE void pushElement(Channel *channel, const void *value, Word size) {
  Word count = channel->count.load(relaxed);
  Word index = channel->oldest + count;
  copyElement(channel->slot(index < channel->capacity ? index : index - channel->capacity, size), value,
              size);
  channel->count.store(count + 1, relaxed);
}

/// Returns the slot, which keeps its contents.
LOWGO_INLINE Byte *advanceOldest(Channel *channel, void *value, Word size) {
  Word index = channel->oldest;
  Byte *slot = channel->slot(index, size);
  if (value)
    copyElement(value, slot, size);
  channel->oldest = index + 1 < channel->capacity ? index + 1 : 0;
  return slot;
}

LOWGO_INLINE void popElement(Channel *channel, void *value, Word size) {
  Byte *slot = advanceOldest(channel, value, size);
  // The collector scans the whole buffer. A smaller element cannot hold a pointer.
  if (size == 8) [[likely]]
    zeroBytes(slot, 8);
  else if (size > 8)
    zeroBytes(slot, size);
  channel->count.store(channel->count.load(relaxed) - 1, relaxed);
}

struct Attempt {
  enum Outcome : std::uint8_t { WouldBlock, Done, Closed };

  Outcome outcome;
  /// The partner, to be readied once the lock is released.
  scheduler::Goroutine *woken = nullptr;
};

LOWGO_INLINE Attempt trySend(Channel *channel, const void *value) {
  if (channel->has(Channel::Closed)) [[unlikely]]
    return {Attempt::Closed};
  if (Waiter *receiver = channel->receivers.claimFirst()) {
    if (receiver->element)
      copyElement(receiver->element, value, channel->elementSize);
    return {Attempt::Done, receiver->complete(true)};
  }
  if (channel->count.load(relaxed) == channel->capacity)
    return {Attempt::WouldBlock};
  pushElement(channel, value, channel->elementSize);
  return {Attempt::Done};
}

LOWGO_INLINE Attempt tryReceive(Channel *channel, void *value) {
  Word size = channel->elementSize;
  if (Waiter *sender = channel->senders.claimFirst()) {
    // The buffer is full, so the sender's element takes the slot that this receive frees.
    if (channel->capacity > 0)
      copyElement(advanceOldest(channel, value, size), sender->element, size);
    else if (value)
      copyElement(value, sender->element, size);
    return {Attempt::Done, sender->complete(true)};
  }
  if (channel->count.load(relaxed) > 0) {
    popElement(channel, value, size);
    return {Attempt::Done};
  }
  if (!channel->has(Channel::Closed))
    return {Attempt::WouldBlock};
  if (value)
    zeroBytes(value, size);
  return {Attempt::Closed};
}

[[noreturn]] void panicSendOnClosed();

/// Ends the program if the channel belongs to a bubble and the goroutine does not.
void checkBubble(const Channel *channel, const char *message);

} // namespace lowgo::channel
