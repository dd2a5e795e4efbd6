// --stats for `lowgo run` and `lowgo test`.
#pragma once

#include "driver/Request.h"
#include "packages/Package.h"

#include "llvm/Support/Error.h"

namespace lowgo::driver {

/// Whether the request counts the package: those that the user is working on, and any under test.
bool isCounted(const Request &request, const packages::Package &package);

/// Forks, so it must come before any thread. The child returns and goes on with the command. The parent
/// passes signals on to it, prints the counts once it has ended, and then ends in the same way.
llvm::Error watchForCounts(const Request &request);

} // namespace lowgo::driver
