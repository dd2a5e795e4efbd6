// The stack of a thread that a signal has interrupted at any instruction, for CPU profiles.
#pragma once

#include "panic/Walk.h"
#include "platform/Signal.h"

#include <span>

namespace lowgo::panic {

/// Fills in the innermost frames, the runtime's C++ included, and returns their number. Frames that a panic
/// has unwound are left out, and the calls inlined into one machine frame are recorded all or not at all.
Word sampleStack(const platform::SignalContext &context, std::span<FrameId> frames);

} // namespace lowgo::panic
