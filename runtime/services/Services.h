// What the files of this layer share. The layer serves package runtime and the overlay (see go/), which
// declare and describe each lowgo_ function that it defines.
#pragma once

#include "platform/Signal.h"
#include "platform/Text.h"
#include "scheduler/Goroutine.h"

namespace lowgo::services {

/// A Go slice without its capacity, as two results.
struct Span {
  const void *first;
  Int count;
};

/// Spreads addresses over 2^bits buckets.
constexpr Word bucketOf(Word address, int bits) { return address * 0x9e3779b97f4a7c15 >> (64 - bits); }

/// runtime.goroutineLocals, which lies over the two words that a goroutine has for this layer.
struct GoroutineLocals {
  void *profileLabels;
  Byte fipsIndicator;
  bool fipsBypass;
  bool panicsOnFault;
};

inline GoroutineLocals &localsOf(scheduler::Goroutine *goroutine) {
  static_assert(offsetof(scheduler::Goroutine, service) ==
                offsetof(scheduler::Goroutine, labels) + sizeof(Word));
  return reinterpret_cast<GoroutineLocals &>(goroutine->labels);
}

/// The processors that affinity and the control group's CPU limit allow.
Int defaultWorkerCount();

/// Gives signals the effects that they have in a Go program that does not use os/signal.
void initializeSignals();
/// In a forked child, where no handler may run on the parent's memory.
void removeSignalHandlers();
/// From now on a memory fault is first offered to turnFaultIntoPanic.
void interceptFaults();
/// From now on SIGPROF goes to `taker`. As in gc, signal.Notify never gets it.
using SampleTaker = void (*)(const platform::SignalInfo &, const platform::SignalContext &);
void interceptProfilingSignal(SampleTaker taker);
/// Makes the signal handler return into a panic, if the goroutine wants that and it is safe.
bool turnFaultIntoPanic(Word address, platform::SignalContext &context);

} // namespace lowgo::services
