// A worker's runnable goroutines: one that runs next, then a ring. Only the owner adds; any worker may take.
#pragma once

#include "scheduler/Goroutine.h"
#include "scheduler/Solo.h"

namespace lowgo::scheduler {

class RunQueue {
public:
  static constexpr std::uint32_t capacity = 256;

  LOWGO_INLINE Goroutine *peekNext() const { return next.load(relaxed); }

  std::uint32_t ringSize() const {
    std::uint32_t first = head.load(acquire);
    return tail.load(acquire) - first;
  }
  bool empty() const { return ringSize() == 0 && !peekNext(); }

  /// Returns the goroutine that it displaces, if any.
  LOWGO_INLINE Goroutine *putNext(Goroutine *goroutine) {
    if (peekNext())
      return exchangeAmongWorkers(next, goroutine);
    next.store(goroutine, release);
    return nullptr;
  }
  LOWGO_INLINE Goroutine *takeNext() { return peekNext() ? exchangeAmongWorkers(next, nullptr) : nullptr; }

  /// False if the ring is full.
  LOWGO_INLINE bool push(Goroutine *goroutine) {
    std::uint32_t last = tail.load(relaxed);
    if (last - head.load(acquire) == capacity)
      return false;
    ring[last % capacity].store(goroutine, relaxed);
    tail.store(last + 1, release);
    return true;
  }

  /// From the ring; null if that is empty. For the owner.
  LOWGO_INLINE Goroutine *pop() {
    for (std::uint32_t first = head.load(acquire); first != tail.load(relaxed); first = head.load(acquire)) {
      Goroutine *goroutine = ring[first % capacity].load(relaxed);
      if (replaceAmongWorkers(head, first, first + 1))
        return goroutine;
    }
    return nullptr;
  }

  /// Fetches the stack of a goroutine that runs soon, and the record of a later one. They may be stolen
  /// meanwhile, but a record is never unmapped.
  LOWGO_INLINE void prefetch() const {
    constexpr std::uint32_t distance = 4;
    std::uint32_t first = head.load(relaxed);
    if (tail.load(relaxed) - first <= distance)
      return;
    __builtin_prefetch(ring[(first + distance) % capacity].load(relaxed));
    if (platform::Context *context = ring[(first + 1) % capacity].load(relaxed)->context.load(relaxed)) {
      __builtin_prefetch(context);
      __builtin_prefetch(context + 1);
    }
  }

  /// Takes the older half of the ring, rounded up.
  GoroutineList takeHalf() {
    Goroutine *taken[capacity / 2];
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    do {
      first = head.load(acquire);
      count = std::min((tail.load(acquire) - first + 1) / 2, capacity / 2);
      for (std::uint32_t i = 0; i < count; ++i)
        taken[i] = ring[(first + i) % capacity].load(relaxed);
    } while (!head.compare_exchange_weak(first, first + count));
    GoroutineList list;
    for (std::uint32_t i = 0; i < count; ++i)
      list.push(taken[i]);
    return list;
  }

private:
  std::atomic<Goroutine *> next;
  std::atomic<std::uint32_t> head;
  std::atomic<std::uint32_t> tail;
  std::atomic<Goroutine *> ring[capacity];
};

} // namespace lowgo::scheduler
