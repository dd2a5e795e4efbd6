// --stats for `lowgo run` and `lowgo test`.
#pragma once

#include "driver/request/Flags.h"

namespace lowgo::driver {

void addStatsFlags(Flags &flags);

/// Runs `command` in a copy of this process, so it must come before any thread. It passes signals on to the
/// copy, prints the counts once that has ended, and ends as it did.
int runWithStats(const Request &request, llvm::function_ref<int()> command);

} // namespace lowgo::driver
