// lowgo's commands.
#pragma once

#include "driver/request/Request.h"

#include "llvm/Support/Error.h"

namespace lowgo::driver {

/// Carries out the request, and ends the process with its status.
[[noreturn]] void execute(Request request);

} // namespace lowgo::driver
