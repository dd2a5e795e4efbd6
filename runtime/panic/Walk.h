// The walks that crash reports need besides those of Traceback.h, and the printing of their frames.
#pragma once

#include "panic/Record.h"
#include "panic/Traceback.h"

namespace lowgo::panic {

using FrameVisitor = FunctionRef<bool(FrameId)>;
/// Calls its argument for each logical frame of some stack.
using Walk = FunctionRef<void(FrameVisitor)>;

/// From `frame` outwards, on a stack whose pending panics are `panics`.
void walkFrom(scheduler::MachineFrame frame, const abi::Panic *panics, FrameVisitor visit);
/// The frames of a panic that has been unwound to the bottom of its stack.
void walkUnwound(const abi::Panic *panic, FrameVisitor visit);

/// Whether tracebacks show the runtime's own frames and goroutines.
extern bool showsRuntime;

/// The heading, the frames and the "created by" lines.
void printGoroutine(scheduler::Goroutine *goroutine, Walk walk);
/// All but the current one, in the order of their ids, each after an empty line.
void printOtherGoroutines();

} // namespace lowgo::panic
