// lowgo's commands.
#pragma once

#include "driver/request/Request.h"

#include "llvm/Support/Error.h"

namespace lowgo::driver {

/// Carries out the request, and ends the process with its status.
[[noreturn]] void execute(Request request);

/// Where an executable called `name` goes, given the -o flag. It refuses to replace a file of another kind.
llvm::Expected<std::string> outputPath(const Request &request, llvm::StringRef name, bool isOneOfSeveral);

} // namespace lowgo::driver
