// --stats for `lowgo run` and `lowgo test`.
#pragma once

#include "driver/request/Request.h"

namespace lowgo::driver {

/// Has the child killed if the parent is. Only the calling thread takes this across an exec.
void endWithWatcher();

/// With --stats it forks, so it must come before any thread. The child gets nothing, and goes on with the
/// command. The parent passes signals on to it, prints the counts once it has ended, and gets its status.
std::optional<int> watchForCounts(const Request &request);

} // namespace lowgo::driver
