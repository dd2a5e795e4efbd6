// The flags that find and replay concurrency bugs.
#include "abi/Checks.h"
#include "driver/request/Flags.h"

namespace lowgo::driver {
namespace {

/// Small enough that a seed and a count add up to one that the runtime can read.
constexpr std::uint64_t mostSeeds = INT64_MAX / 2;
constexpr std::uint64_t longestTimeout = 86400;

} // namespace

void addCheckFlags(Flags &flags) {
  Checks &checks = flags.request.checks;
  flags.addNumber("seed", "Make the run repeatable: this number decides its schedule, and time is virtual", 0,
                  mostSeeds, [&checks](std::uint64_t seed) { checks.seed = seed; });
  flags.addNumber("events", "With --seed, print this many of the last channel and select events", 1,
                  abi::mostEvents, [&checks](std::uint64_t count) { checks.events = count; });
  flags.addSwitch("leaks", "Fail if a goroutine is blocked for ever when the program ends",
                  checks.reportsLeaks);
  if (flags.command == Command::Build)
    return;
  flags.addNumber("explore", "Try this many seeds, and stop at the first that fails", 1, mostSeeds,
                  [&checks](std::uint64_t count) { checks.seedsToExplore = count; });
  flags.addNumber("explore-timeout", "The seconds after which a run of --explore fails; the default is 60", 1,
                  longestTimeout, [&checks](std::uint64_t seconds) { checks.exploreTimeout = seconds; });
}

llvm::Error validateChecks(const Request &request) {
  if (request.checks.events > 0 && !request.checks.isSeeded())
    return llvm::createStringError("--events needs --seed or --explore");
  if (request.checks.seedsToExplore > 0 && request.compileOnly)
    return llvm::createStringError("--explore runs the tests, so it cannot go with -c");
  return llvm::Error::success();
}

} // namespace lowgo::driver
