// The last channel and select events of a seeded run, for --events.
#pragma once

#include "channel/Channel.h"
#include "platform/Seeded.h"

namespace lowgo::channel {

enum class Event : std::uint8_t {
  Sent,
  Received,
  SendFailed,
  ReceivedNothing,
  WaitsToSend,
  WaitsToReceive,
  Closed,
  ClosedAgain,
  TookDefault,
  WaitsInSelect,
};

constexpr Event eventOf(bool isSend, Attempt::Outcome outcome) {
  if (outcome == Attempt::WouldBlock)
    return isSend ? Event::WaitsToSend : Event::WaitsToReceive;
  if (outcome == Attempt::Closed)
    return isSend ? Event::SendFailed : Event::ReceivedNothing;
  return isSend ? Event::Sent : Event::Received;
}

void recordEvent(Event event, const Channel *channel, bool isInSelect);

/// Nothing at all in an ordinary build.
LOWGO_INLINE void note(Event event, const Channel *channel, bool isInSelect = false) {
  if (platform::isSeeded())
    recordEvent(event, channel, isInSelect);
}

/// Starts to keep events, if they are wanted, and has them printed when the process exits.
void initializeEvents();

} // namespace lowgo::channel
