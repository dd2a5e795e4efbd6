// The marking phase of a collection.
#pragma once

#include "scheduler/Goroutine.h"

namespace lowgo::collector {

/// Marks all that the roots reach, on this thread and up to `helpers` others. The world is stopped.
void markReachable(Int helpers);

/// The same in parts, for a caller that chooses among the goroutines. finishMarking completes them.
void markFixedRoots();
void markGoroutine(scheduler::Goroutine *goroutine);

} // namespace lowgo::collector
