// The slow paths of the locks.
#include "platform/Lock.h"

#include "platform/Syscall.h"

#include <linux/futex.h>

namespace lowgo::platform {

LOWGO_NOINLINE void futexWait(std::atomic<std::uint32_t> &word, std::uint32_t expected, Nanoseconds timeout) {
  Time span = toTime(std::max<Nanoseconds>(timeout, 0));
  syscall(__NR_futex, &word, FUTEX_WAIT_PRIVATE, expected, timeout == never ? nullptr : &span);
}

LOWGO_NOINLINE void futexWake(std::atomic<std::uint32_t> &word, int threads) {
  syscall(__NR_futex, &word, FUTEX_WAKE_PRIVATE, threads);
}

LOWGO_NOINLINE void yieldProcessor() { syscall(__NR_sched_yield); }

void sleepThread(Nanoseconds duration) {
  std::atomic<std::uint32_t> neverWoken = 0;
  futexWait(neverWoken, 0, duration);
}

LOWGO_NOINLINE void waitUntil(bool (*isMet)()) {
  for (Word attempts = 0; !isMet(); ++attempts) {
    if (attempts < 64)
      for (int i = 0; i < 8; ++i)
        relaxProcessor();
    else if (attempts < 128)
      yieldProcessor();
    else
      sleepThread(50 * microsecond);
  }
}

// Waiting long between attempts lets the holder do a batch of operations while it has the cache lines.
LOWGO_NOINLINE void SpinLock::lockContended() {
  constexpr int firstPauses = 8;
  constexpr int mostPauses = 512;
  for (int pauses = firstPauses; held.load(relaxed) || !tryLock();
       pauses = std::min(2 * pauses, mostPauses)) {
    if (pauses == mostPauses)
      yieldProcessor();
    for (int i = 0; i < pauses; ++i)
      relaxProcessor();
  }
}

LOWGO_NOINLINE void Mutex::lockContended() {
  constexpr int spins = 200;
  for (int i = 0; i < spins; ++i) {
    relaxProcessor();
    if (std::uint32_t expected = Free;
        state.load(relaxed) == Free && state.compare_exchange_strong(expected, Held, acquire))
      return;
  }
  while (state.exchange(Awaited, acquire) != Free)
    futexWait(state, Awaited);
}

LOWGO_NOINLINE void Event::signal() {
  if (state.exchange(Signalled) == Sleeping)
    futexWake(state, 1);
}

LOWGO_NOINLINE bool Event::wait(Nanoseconds timeout) {
  if (std::uint32_t expected = Clear; state.compare_exchange_strong(expected, Sleeping))
    futexWait(state, Sleeping, timeout);
  return consume();
}

} // namespace lowgo::platform
