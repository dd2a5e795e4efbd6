// The policy that tells a seeded runtime from the ordinary one.
//
// The runtime is compiled once, and finished twice with this constant bound in each way. So a test of it
// costs nothing, and each executable holds only one side.
#pragma once

#include "platform/Base.h"

extern "C" const bool lowgo_isSeeded;

namespace lowgo::platform {

LOWGO_INLINE bool isSeeded() { return lowgo_isSeeded; }

/// What a seeded program is told of any machine. Not one, or it would often start only one goroutine.
constexpr Int seededProcessors = 4;

} // namespace lowgo::platform
