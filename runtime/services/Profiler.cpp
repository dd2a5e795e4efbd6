// CPU profiles. Each thread has a timer on its own CPU clock, whose signal puts the thread's stack in a ring.
// runtime/pprof's goroutine empties the ring, and on the way starts the timers of new threads.
#include "panic/Sample.h"
#include "platform/Clock.h"
#include "platform/Memory.h"
#include "platform/Random.h"
#include "platform/Syscall.h"
#include "scheduler/Worker.h"
#include "scheduler/World.h"
#include "services/Services.h"

#include <csignal>
#include <utility>

namespace lowgo::services {
namespace {

/// These two and Sample are also in go/runtime/cpuprofile.go.
constexpr Word ringSamples = 4096;
constexpr Word maxFrames = 64;

struct Sample {
  Word ticks;
  Word depth;
  panic::FrameId frames[maxFrames];
};

struct Slot {
  std::atomic<bool> isFull;
  Sample sample;
};

struct ThreadTimer {
  int threadId; ///< Zero without a timer.
  int timer;
};

/// The kernel's sigevent.
struct Notice {
  Word value;
  int signal;
  int how;
  int threadId;
  int unused[11];
};

Slot *ring;
/// For each slot, the goroutine's profile labels, in an array that the collector scans.
std::atomic<void **> ringLabels;
std::atomic<Word> claimed, taken, lostTicks;
std::atomic<bool> isSampling;
/// In the order in which the threads were made.
platform::MappedVector<ThreadTimer> timers;

ThreadTimer startTimer(int threadId, platform::Nanoseconds period) {
  constexpr int cpuTimeOfThread = 6;
  const int clock = static_cast<int>(~static_cast<unsigned>(threadId) << 3) | cpuTimeOfThread;
  const Notice notice{0, SIGPROF, SIGEV_THREAD_ID, threadId, {}};
  int timer = 0;
  if (platform::syscall(__NR_timer_create, clock, &notice, &timer) != 0)
    return {};
  // Threads that use less than a period are still sampled in proportion, if the first tick comes at random.
  const auto first = static_cast<platform::Nanoseconds>(1 + platform::random() % period);
  const Int times[] = {period / platform::second, period % platform::second, first / platform::second,
                       first % platform::second};
  platform::syscall(__NR_timer_settime, timer, 0, &times, nullptr);
  return {threadId, timer};
}

void stopTimer(ThreadTimer &timer) {
  if (timer.threadId != 0)
    platform::syscall(__NR_timer_delete, timer.timer);
  timer = {};
}

/// Null if the ring is full.
Slot *claimSlot() {
  for (Word index = claimed; index - taken < ringSamples;)
    if (claimed.compare_exchange_weak(index, index + 1))
      return &ring[index % ringSamples];
  return nullptr;
}

void takeSample(const platform::SignalInfo &info, const platform::SignalContext &context) {
  if (!isSampling || info.code != SI_TIMER)
    return;
  const Word ticks = 1 + (info.address >> 32); // A timer's signal has its overruns there.
  Slot *slot = claimSlot();
  if (!slot) {
    lostTicks += ticks;
    return;
  }
  slot->sample.ticks = ticks;
  slot->sample.depth = panic::sampleStack(context, slot->sample.frames);
  scheduler::Goroutine *self = scheduler::current();
  ringLabels.load()[slot - ring] = self ? localsOf(self).profileLabels : nullptr;
  slot->isFull = true;
}

} // namespace

/// Package runtime makes these calls one at a time, and always passes the same `labels`.
extern "C" void lowgo_startSampling(void **labels) {
  if (!ring)
    ring = static_cast<Slot *>(platform::mapMemory(ringSamples * sizeof(Slot)));
  ringLabels = labels;
  isSampling = true;
  interceptProfilingSignal(takeSample);
}

extern "C" void lowgo_updateSamplingTimers(platform::Nanoseconds period) {
  static platform::MappedVector<int> newestFirst;
  scheduler::forEachThread([](scheduler::Thread *thread) { newestFirst.push(scheduler::threadId(thread)); });
  while (timers.size() < newestFirst.size())
    timers.push({});
  for (ThreadTimer &timer : timers)
    if (int threadId = newestFirst.pop(); threadId != timer.threadId) {
      stopTimer(timer);
      if (threadId != 0)
        timer = startTimer(threadId, period);
    }
}

extern "C" void lowgo_stopSampling() {
  std::ranges::for_each(timers, stopTimer);
  isSampling = false;
}

extern "C" bool lowgo_nextSample(Sample *sample, void **labels) {
  const Word index = taken % ringSamples;
  if (!ring[index].isFull)
    return false;
  *sample = ring[index].sample;
  *labels = std::exchange(ringLabels.load()[index], nullptr);
  ring[index].isFull = false;
  ++taken;
  return true;
}

extern "C" Word lowgo_takeLostTicks() { return lostTicks.exchange(0); }

} // namespace lowgo::services
