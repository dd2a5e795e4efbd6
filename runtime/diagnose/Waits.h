// What a blocked goroutine waits on, read from the record that it left in `awaited`.
#pragma once

#include "channel/Channel.h"

namespace lowgo::diagnose {

using scheduler::Goroutine;

/// One of the things that could end a wait.
struct Wait {
  enum Kind : std::uint8_t { Send, Receive, Sync };

  Kind kind;
  const void *object;   ///< A channel, which may be nil, or a value of package sync.
  const char *syncType; ///< For the latter.

  const abi::Channel *channel() const {
    return kind == Sync ? nullptr : static_cast<const abi::Channel *>(object);
  }
};

/// Returns whether only another goroutine's use of those things can wake it. There may be none.
bool forEachWait(const Goroutine *goroutine, FunctionRef<void(const Wait &)> visit);

/// A line for each.
void printWaits(const Goroutine *goroutine);

} // namespace lowgo::diagnose
