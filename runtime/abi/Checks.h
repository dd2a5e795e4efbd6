// What --seed, --events and --leaks tell the runtime, and what seeded code calls.
#pragma once

#include "abi/Values.h"

namespace lowgo::abi {

/// The link step defines it. Its size never varies, so no setting moves the rest of the program.
struct Checks {
  Word seed;
  Word events; ///< How many of the last channel events to print at the end.
  Word reportsLeaks;
};
extern "C" const Checks lowgo_checks;

constexpr Word mostEvents = 100'000;

/// Overrides the seed, so that --explore links once. The program does not see it.
constexpr const char *seedVariable = "LOWGO_SEED";
/// How a seeded run begins to say that it cannot be repeated.
constexpr const char *outsideNotice = "lowgo: this run depends on ";

/// The runtime's policy: a constant bool, which lowgo-finish-runtime binds once in each way.
constexpr const char *seededSymbol = "lowgo_isSeeded";
/// The folder, in lib/lowgo, of the runtime for which it is true.
constexpr const char *seededFolder = "seeded";

// The calls that backend/SeededPoints.h puts in Go code. The first takes a number for the site, and the
// address of the channel, lock or variable, or null.
constexpr const char *syncPointSymbol = "lowgo_syncPoint";
constexpr const char *countedPollSymbol = "lowgo_countPoll";
constexpr const char *libraryPollSymbol = "lowgo_countLibraryPoll";

} // namespace lowgo::abi
