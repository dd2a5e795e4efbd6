// What a timer's channel needs beyond the entries.
//
// Such a channel has a buffer of one, but reports a length and capacity of zero. Its timer need be pending in
// the scheduler only while a goroutine waits on the channel, so that an abandoned timer can be collected.
#pragma once

#include "platform/Base.h"

namespace lowgo::channel {

/// Each is called with the attached timer and with no channel locked. They must not park.
struct TimerHooks {
  /// Before any receive or select looks at the channel: sends now if the timer is due.
  void (*poll)(void *timer);
  /// Around a receive or select that may park. The calls pair up, and several goroutines may be between them.
  void (*beginWaiting)(void *timer);
  void (*endWaiting)(void *timer);
};
extern TimerHooks timerHooks;

/// The channel keeps `timer` alive. Call it before the channel is shared.
void attachTimer(abi::Channel *channel, void *timer);

/// A send that never waits, for a timer's callback. It makes no check of bubbles.
bool sendFromTimer(abi::Channel *channel, const void *value);
/// Empties the buffer, and returns whether it held anything.
bool discardBuffered(abi::Channel *channel);

} // namespace lowgo::channel
