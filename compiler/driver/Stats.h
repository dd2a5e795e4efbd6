// --stats for `lowgo run` and `lowgo test`.
#pragma once

#include "driver/Request.h"
#include "packages/Package.h"

namespace lowgo::driver {

/// Whether the request counts the package: those that the user is working on, and any under test.
bool isCounted(const Request &request, const packages::Package &package);

/// With --stats it forks, so it must come before any thread. The child gets nothing, and goes on with the
/// command. The parent passes signals on to it, prints the counts once it has ended, and gets its status.
std::optional<int> watchForCounts(const Request &request);

} // namespace lowgo::driver
