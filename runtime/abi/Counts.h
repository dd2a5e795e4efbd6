// The counters of a program that is built with --stats.
//
// They lie in memory that the program shares with the lowgo that started it, which reads them once the
// program has ended. So nothing is lost, however it ends, and its child processes are counted too.
#pragma once

#include "abi/Values.h"

#include <atomic>
#include <span>

namespace lowgo::abi {

/// Names the file to map, which has countsBytes, at first all zero.
constexpr const char *countsVariable = "LOWGO_STATS_MEMORY";
constexpr Word countsBytes = Word{256} << 20;

/// With the case's direction, these tell a select's eight outcomes apart.
enum class CaseOutcome : std::uint8_t { Partner, Buffer, Closed, Default, Parked };
constexpr Word caseOutcomeCount = 5;

struct CaseCounts {
  std::atomic<Word> wins[caseOutcomeCount];
  std::atomic<Word> parkedNanoseconds;
};

/// One process's counts for one site. The counts of its cases follow, and then its description.
struct SiteCounts {
  Word descriptionBytes;
  Word caseCount;
  std::atomic<Word> reached;
  std::atomic<Word> pending; ///< Deferred calls that have not started.
  std::atomic<Word> mostPending;

  std::span<CaseCounts> cases() { return {reinterpret_cast<CaseCounts *>(this + 1), caseCount}; }
  char *description() { return reinterpret_cast<char *>(cases().data() + caseCount); }
};

/// The start of the shared memory. Both numbers may pass their limits, and then some sites were not counted.
struct CountsHeader {
  static constexpr Word maxSites = 1 << 20;

  std::atomic<Word> siteCount;
  std::atomic<Word> bytesTaken;               ///< Of those after this header.
  std::atomic<std::uint32_t> sites[maxSites]; ///< Their offsets from the header, or zero.
};

/// A global for each select and defer.
struct CountedSite {
  std::atomic<SiteCounts *> counts; ///< Null until it is first reached.
  String description;               ///< JSON, which the runtime only copies.
  Word caseCount;                   ///< With the default, which comes last.
};

} // namespace lowgo::abi
