// Printing goroutines and their frames.
#pragma once

#include "panic/Walk.h"

#include <span>

namespace lowgo::panic {

/// Calls its argument for each logical frame of some stack.
using Walk = FunctionRef<void(FrameVisitor)>;

/// Whether tracebacks show the runtime's own frames and goroutines.
extern bool showsRuntime;

/// Prints `file:line`.
void printLine(const FrameDescription &frame);
/// The heading, the frames and the "created by" lines.
void printGoroutine(scheduler::Goroutine *goroutine, Walk walk);
/// All but the current one, in the order of their ids. Printing must be locked.
std::span<scheduler::Goroutine *> listOtherGoroutines();
/// For a crash: prints those, with what they wait on. Defined in diagnose/, above its caller.
void reportOtherGoroutines();

/// runtime.Stack. Returns the length of the text.
Int formatStacks(Byte *buffer, Int capacity, bool all);

} // namespace lowgo::panic
