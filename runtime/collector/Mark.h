// The marking phase of a collection.
#pragma once

#include "platform/Base.h"

namespace lowgo::collector {

/// Marks all that the roots reach, on this thread and up to `helpers` others. The world is stopped.
void markReachable(Int helpers);

} // namespace lowgo::collector
