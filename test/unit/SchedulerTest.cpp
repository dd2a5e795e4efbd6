// Run queues and the timer heap.
#include "scheduler/RunQueue.h"
#include "scheduler/TimerHeap.h"

#include <gtest/gtest.h>
#include <map>
#include <random>
#include <thread>
#include <vector>

namespace lowgo::scheduler {
namespace {

class RunQueueInEitherMode : public testing::TestWithParam<bool> {
protected:
  void SetUp() override { solo.isOn = GetParam(); }
  void TearDown() override { solo.isOn = false; }

  RunQueue queue{};
  std::vector<Goroutine> goroutines = std::vector<Goroutine>(RunQueue::capacity + 1);
};

INSTANTIATE_TEST_SUITE_P(Solo, RunQueueInEitherMode, testing::Bool());

TEST_P(RunQueueInEitherMode, TheNewestDisplacesTheNext) {
  EXPECT_EQ(queue.putNext(&goroutines[0]), nullptr);
  EXPECT_EQ(queue.putNext(&goroutines[1]), &goroutines[0]);
  EXPECT_EQ(queue.takeNext(), &goroutines[1]);
  EXPECT_TRUE(queue.empty());
}

TEST_P(RunQueueInEitherMode, TheRingKeepsOrderAndRefusesWhenFull) {
  for (Word i = 0; i < RunQueue::capacity; ++i)
    ASSERT_TRUE(queue.push(&goroutines[i]));
  EXPECT_FALSE(queue.push(&goroutines.back()));
  for (Word i = 0; i < RunQueue::capacity; ++i)
    ASSERT_EQ(queue.pop(), &goroutines[i]);
  EXPECT_EQ(queue.pop(), nullptr);
}

TEST_P(RunQueueInEitherMode, AThiefTakesTheOlderHalf) {
  for (Word i = 0; i < 5; ++i)
    queue.push(&goroutines[i]);
  GoroutineList loot = queue.takeHalf();
  EXPECT_EQ(loot.size(), 3U);
  EXPECT_EQ(loot.pop(), &goroutines[0]);
  EXPECT_EQ(queue.pop(), &goroutines[3]);
}

TEST(RunQueue, EachGoroutineIsTakenExactlyOnceDespiteThieves) {
  RunQueue queue{};
  std::vector<Goroutine> goroutines(100'000);
  std::atomic<bool> isDone = false;
  auto run = [](Goroutine *goroutine) {
    if (goroutine)
      ++std::atomic_ref(goroutine->id);
  };
  auto steal = [&] {
    while (!isDone || !queue.empty()) {
      for (GoroutineList loot = queue.takeHalf(); !loot.empty();)
        run(loot.pop());
      run(queue.takeNext());
    }
  };
  std::thread thieves[] = {std::thread(steal), std::thread(steal)};
  for (Word i = 0; i < goroutines.size(); ++i) {
    if (Goroutine *displaced = queue.putNext(&goroutines[i]))
      while (!queue.push(displaced))
        run(queue.pop());
    if (i % 3 == 0)
      run(i % 2 ? queue.pop() : queue.takeNext());
  }
  isDone = true;
  for (std::thread &thief : thieves)
    thief.join();
  EXPECT_TRUE(std::ranges::all_of(goroutines, [](const Goroutine &goroutine) { return goroutine.id == 1; }));
}

TEST(TimerHeap, AlwaysKnowsTheEarliest) {
  TimerHeap heap;
  std::vector<Timer> timers(200);
  std::map<Timer *, platform::Nanoseconds> pending;
  std::mt19937_64 random(2);
  for (int round = 0; round < 20000; ++round) {
    Timer *timer = round % 5 == 0 && !pending.empty() ? heap.first() : &timers[random() % timers.size()];
    if (pending.erase(timer))
      heap.remove(timer);
    else
      heap.insert(timer, pending[timer] = static_cast<Int>(random() % 1000));
    platform::Nanoseconds earliest = platform::never;
    for (auto [each, when] : pending)
      earliest = std::min(earliest, when);
    ASSERT_EQ(heap.earliest(), earliest);
    ASSERT_TRUE(pending.empty() || pending.at(heap.first()) == earliest);
  }
}

} // namespace
} // namespace lowgo::scheduler
