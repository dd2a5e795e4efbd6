// --explore: running one seeded executable with many seeds, on all cores.
#pragma once

#include "driver/process/Child.h"
#include "driver/request/Request.h"

namespace lowgo::driver {

struct SeededRun {
  std::uint64_t seed = 0;
  Ending ending;
  std::string output; ///< The end of it, if it is very long.
};

/// Gives the failing run with the lowest seed, whatever the number of cores, or else the last to pass.
llvm::Expected<SeededRun> explore(const Request &request, const Launch &launch);

/// Says how many seeds passed, or which failed and how to replay it.
std::string summarize(const Request &request, const SeededRun &run);

} // namespace lowgo::driver
