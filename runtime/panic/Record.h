// The record of a panic or Goexit in progress. It is in the heap, since the frames that raised it are
// unwound.
#pragma once

#include "scheduler/Stack.h"

#include <span>

namespace lowgo::abi {

struct Panic {
  Panic *older;
  Eface value;
  bool isGoexit;
  bool isRecovered;
  bool isAborted; ///< A newer one has left the deferred call that this one was making.
  bool isRepanicked;

  /// The base of the machine frame whose pad has it, and the return address of that pad's call to panicland.
  Word landingBase;
  Word landingPc;

  /// The frames that it has passed or landed in, innermost first, as they were before it came.
  scheduler::MachineFrame *frames;
  Word frameCount;
  Word frameCapacity;

  std::span<const scheduler::MachineFrame> trace() const { return {frames, frameCount}; }
};

} // namespace lowgo::abi

namespace lowgo::panic {

/// Prints the current goroutine's panics, of which the newest has found no recover, and exits.
[[noreturn]] void reportUnrecovered();

} // namespace lowgo::panic
