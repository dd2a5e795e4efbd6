// Wait queues, and the outcomes of an attempt to send or receive.
#include "channel/Channel.h"

#include <gtest/gtest.h>

namespace lowgo::channel {
namespace {

class ChannelOfWords : public testing::Test {
protected:
  Channel *make(Word capacity) {
    storage.header.elementSize = sizeof(Word);
    storage.header.capacity = capacity;
    return &storage.header;
  }

  struct {
    Channel header;
    Word buffer[2];
  } storage{};
  scheduler::Goroutine partner{};
  Word theirs = 7;
  Word mine = 0;
  Waiter waiter{.goroutine = &partner, .element = &theirs};
};

TEST_F(ChannelOfWords, TheBufferKeepsOrderAroundItsEnd) {
  Channel *channel = make(2);
  Word next = 1;
  trySend(channel, &next);
  for (Word expected = 1; expected < 6; ++expected) {
    ASSERT_EQ(trySend(channel, &++next).outcome, Attempt::Done);
    ASSERT_FALSE(channel->mightSend());
    ASSERT_EQ(trySend(channel, &next).outcome, Attempt::WouldBlock);
    ASSERT_EQ(tryReceive(channel, &mine).outcome, Attempt::Done);
    ASSERT_EQ(mine, expected);
  }
}

TEST_F(ChannelOfWords, AReceivedElementLeavesNothingForTheCollector) {
  Channel *channel = make(1);
  trySend(channel, &theirs);
  tryReceive(channel, nullptr);
  EXPECT_EQ(storage.buffer[0], 0U);
}

TEST_F(ChannelOfWords, ASendGoesStraightToAWaitingReceiver) {
  Channel *channel = make(1);
  channel->receivers.push(&waiter);
  mine = 3;
  EXPECT_EQ(trySend(channel, &mine).woken, &partner);
  EXPECT_EQ(theirs, 3U);
  EXPECT_TRUE(waiter.succeeded);
  EXPECT_EQ(channel->count, 0U);
}

TEST_F(ChannelOfWords, AWaitingSenderGoesBehindTheBuffer) {
  Channel *channel = make(2);
  for (Word value : {5, 6})
    trySend(channel, &value);
  channel->senders.push(&waiter);
  for (Word expected : {5, 6, 7}) {
    EXPECT_EQ(tryReceive(channel, &mine).woken, expected == 5 ? &partner : nullptr);
    EXPECT_EQ(mine, expected);
  }
}

TEST_F(ChannelOfWords, AClosedChannelDrainsAndThenGivesZero) {
  Channel *channel = make(1);
  trySend(channel, &theirs);
  channel->flags = Channel::Closed;
  EXPECT_EQ(trySend(channel, &theirs).outcome, Attempt::Closed);
  EXPECT_EQ(tryReceive(channel, &mine).outcome, Attempt::Done);
  EXPECT_EQ(tryReceive(channel, &mine).outcome, Attempt::Closed);
  EXPECT_EQ(mine, 0U);
}

TEST(WaitQueue, WithdrawingKeepsTheOthersInOrder) {
  for (int withdrawn = 0; withdrawn < 3; ++withdrawn) {
    WaitQueue queue{};
    Waiter waiters[3] = {};
    for (Waiter &waiter : waiters)
      queue.push(&waiter);
    queue.remove(&waiters[withdrawn]);
    queue.remove(&waiters[withdrawn]);
    EXPECT_EQ(queue.claimFirst(), &waiters[withdrawn == 0 ? 1 : 0]);
    EXPECT_EQ(queue.claimFirst(), &waiters[withdrawn == 2 ? 1 : 2]);
    EXPECT_TRUE(queue.empty());
  }
}

TEST(WaitQueue, OnlyOneWakerWinsASelect) {
  WaitQueue first{};
  WaitQueue second{};
  std::atomic<Waiter *> winner = nullptr;
  Waiter ofSelect[] = {{.winner = &winner}, {.winner = &winner}};
  Waiter plain{};
  first.push(&ofSelect[0]);
  second.push(&ofSelect[1]);
  second.push(&plain);
  EXPECT_EQ(first.claimFirst(), &ofSelect[0]);
  EXPECT_EQ(second.claimFirst(), &plain);
  EXPECT_EQ(winner, &ofSelect[0]);
}

} // namespace
} // namespace lowgo::channel
