// The goroutines that wait on one side of a channel, in the order in which they came.
#pragma once

#include "scheduler/Goroutine.h"
#include "scheduler/Solo.h"

namespace lowgo::channel {

/// gc calls this a sudog.
struct Waiter {
  Waiter *next; ///< Null once it has left its queue.
  Waiter *previous;
  scheduler::Goroutine *goroutine;
  void *element;
  /// In a select, the place that all its waiters share. Only the waker that fills it may complete one.
  std::atomic<Waiter *> *winner;
  bool succeeded; ///< False if the channel was closed.

  LOWGO_INLINE scheduler::Goroutine *complete(bool success) {
    succeeded = success;
    return goroutine;
  }
};

/// A circular list. It needs the channel's lock, except for `empty`.
class WaitQueue {
public:
  LOWGO_INLINE bool empty() const { return !first.load(acquire); }

  LOWGO_INLINE void push(Waiter *waiter) {
    Waiter *head = first.load(relaxed);
    if (!head) {
      waiter->next = waiter->previous = waiter;
      first.store(waiter, relaxed);
      return;
    }
    waiter->next = head;
    waiter->previous = head->previous;
    head->previous = head->previous->next = waiter;
  }

  /// Does nothing if the waiter has left already.
  LOWGO_INLINE void remove(Waiter *waiter) {
    Waiter *next = waiter->next;
    if (!next)
      return;
    if (first.load(relaxed) == waiter)
      first.store(next == waiter ? nullptr : next, relaxed);
    next->previous = waiter->previous;
    waiter->previous->next = next;
    waiter->next = nullptr;
  }

  /// Removes and returns the first live waiter, which the caller must complete. Drops the others on the way.
  LOWGO_INLINE Waiter *claimFirst() {
    while (Waiter *waiter = first.load(relaxed)) {
      remove(waiter);
      if (!waiter->winner || scheduler::replaceAmongWorkers(*waiter->winner, nullptr, waiter))
        return waiter;
    }
    return nullptr;
  }

private:
  std::atomic<Waiter *> first;
};

} // namespace lowgo::channel
