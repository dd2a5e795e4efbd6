// Locks and sleeping for threads. None of them parks a goroutine, and all are ready when zeroed.
#pragma once

#include "platform/Clock.h"
#include "platform/ThreadBlock.h"

namespace lowgo::platform {

/// Sleeps while `word` holds `expected`, for at most `timeout`. It may return early.
void futexWait(std::atomic<std::uint32_t> &word, std::uint32_t expected, Nanoseconds timeout = never);
/// Safe in a signal handler.
void futexWake(std::atomic<std::uint32_t> &word, int threads = INT32_MAX);

LOWGO_INLINE void relaxProcessor() { __builtin_ia32_pause(); }
/// Lets the kernel run another thread.
void yieldProcessor();
/// For a loop that spins: it yields at every `period`th attempt.
LOWGO_INLINE void backOff(Word attempts, Word period) {
  if (attempts % period == 0)
    yieldProcessor();
  else
    relaxProcessor();
}
/// A signal may cut it short.
void sleepThread(Nanoseconds duration);

/// Spins at first, then yields, then sleeps between looks. For what another thread is about to do.
void waitUntil(bool (*isMet)());

/// For sections of a few instructions. The holder must not allocate, park or call Go code.
class SpinLock {
public:
  LOWGO_INLINE bool tryLock() { return !held.exchange(true, acquire); }
  LOWGO_INLINE void lock() {
    if (!tryLock()) [[unlikely]]
      lockContended();
  }
  LOWGO_INLINE void unlock() { held.store(false, release); }

private:
  void lockContended();

  std::atomic<bool> held;
};

/// Sleeps when contended. It pins its holder, who may therefore allocate.
class Mutex {
public:
  void lock() {
    pin();
    if (std::uint32_t expected = Free; !state.compare_exchange_strong(expected, Held, acquire))
      lockContended();
  }
  void unlock() {
    if (state.exchange(Free, release) == Awaited)
      futexWake(state, 1);
    unpin();
  }

private:
  enum State : std::uint8_t { Free, Held, Awaited };
  void lockContended();

  std::atomic<std::uint32_t> state;
};

/// Holds a lock for a scope. No panic may leave that scope, since unwinding runs no destructors.
template <class Lock> class Guard {
public:
  explicit Guard(Lock &lock) : lock(lock) { lock.lock(); }
  Guard(const Guard &) = delete;
  Guard &operator=(const Guard &) = delete;
  ~Guard() { lock.unlock(); }

private:
  Lock &lock;
};

/// Wakes one particular thread. A signal that comes before the wait is kept.
class Event {
public:
  void signal();
  /// Returns whether it consumed a signal. It may return false early.
  bool wait(Nanoseconds timeout = never);
  void waitForSignal() {
    while (!wait()) {
    }
  }
  bool consume() { return state.exchange(Clear) == Signalled; }

private:
  enum State : std::uint8_t { Clear, Signalled, Sleeping };

  std::atomic<std::uint32_t> state;
};

} // namespace lowgo::platform
