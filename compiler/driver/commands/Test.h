// `lowgo test`.
#pragma once

#include "driver/pipeline/Session.h"

namespace lowgo::driver {

/// Builds a test binary for each package that the request names, and runs it in the package's folder.
llvm::Error testPackages(Session &session);

} // namespace lowgo::driver
