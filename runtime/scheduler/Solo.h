// Solo mode: while only one worker runs, what only workers touch needs no locked instructions.
//
// Those are most of the cost of a channel operation, and goroutines that talk a lot end up on one worker.
// A second worker turns the mode off, and then waits for the first to pass a safe point before it does
// anything.
#pragma once

#include "platform/Lock.h"

namespace lowgo::scheduler {

struct alignas(cacheLineBytes) SoloFlag {
  std::atomic<bool> isOn;
};
extern SoloFlag solo;

LOWGO_INLINE bool isSolo() { return solo.isOn.load(relaxed); }

/// These three are for data that only threads with a worker change, and only in C++.
template <class T> LOWGO_INLINE T exchangeAmongWorkers(std::atomic<T> &place, std::type_identity_t<T> value) {
  if (!isSolo())
    return place.exchange(value);
  T old = place.load(relaxed);
  place.store(value, relaxed);
  return old;
}

template <class T>
LOWGO_INLINE bool replaceAmongWorkers(std::atomic<T> &place, std::type_identity_t<T> old,
                                      std::type_identity_t<T> value) {
  if (!isSolo())
    return place.compare_exchange_strong(old, value);
  if (place.load(relaxed) != old)
    return false;
  place.store(value, relaxed);
  return true;
}

class WorkerLock {
public:
  LOWGO_INLINE bool tryLock() { return isSolo() || inner.tryLock(); }
  LOWGO_INLINE void lock() {
    if (!isSolo())
      inner.lock();
  }
  LOWGO_INLINE void unlock() { inner.unlock(); }

private:
  platform::SpinLock inner;
};

} // namespace lowgo::scheduler
