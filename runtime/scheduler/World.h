// Stopping every goroutine, for the collector and for whatever else needs a consistent view.
#pragma once

#include "scheduler/Goroutine.h"

namespace lowgo::scheduler {

/// Runs `action` on the system stack while no other goroutine runs. The caller holds no lock.
/// It does nothing if `isStillNeeded` returns false after waiting for another goroutine's stop.
void withWorldStopped(FunctionRef<void()> action, bool (*isStillNeeded)() = nullptr);

// The rest is for such an action.

/// Offers `job` to as many as `helpers` other threads and runs it here too. Returns when all who joined are
/// done.
void runInParallel(void (*job)(), Int helpers);

void forEachGoroutine(FunctionRef<void(Goroutine *)> visit);
void forEachThread(FunctionRef<void(Thread *)> visit);
/// The kernel's id for it.
int threadId(const Thread *thread);

/// The saved registers of a started goroutine. Null only if it is running, which takes a crash to see.
platform::Context *contextOf(Goroutine *goroutine);

} // namespace lowgo::scheduler
