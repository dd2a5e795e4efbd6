// What a run with --stats counted, as the program left it and as a file.
#pragma once

#include "abi/Counts.h"
#include "ir/Places.h"

#include <map>

namespace lowgo::inspect {

struct CaseCounts {
  ir::Place place;
  std::string direction; ///< "send", "receive", or empty for the default.
  std::array<std::uint64_t, abi::caseOutcomeCount> wins{};
  std::uint64_t parkedNanoseconds = 0;
};

struct SiteCounts {
  ir::Place place;
  std::string package;
  std::string function;
  std::string statement;
  std::string lowering;
  std::uint64_t reached = 0;
  std::uint64_t pending = 0; ///< Deferred calls that had not started when the program ended.
  std::uint64_t mostPending = 0;
  std::vector<CaseCounts> cases;

  [[nodiscard]] std::uint64_t parkedNanoseconds() const;
};

/// A site's place includes the text of its line, so counts from before an edit match nothing.
using Counts = std::map<ir::Place, SiteCounts>;

/// Adds up what all processes and all instances of generic functions left in the shared memory.
llvm::Expected<Counts> collectCounts(abi::CountsHeader &shared);

/// A JSON object on each line: see docs/explain.md.
void writeCounts(llvm::raw_ostream &out, const Counts &counts);
llvm::Expected<Counts> readCounts(llvm::StringRef text);

} // namespace lowgo::inspect
