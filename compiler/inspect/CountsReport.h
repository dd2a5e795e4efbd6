// The counts of --stats in words.
#pragma once

#include "inspect/Counts.h"
#include "inspect/Terminal.h"

namespace lowgo::inspect {

/// "ran 3 times, with at most 2 records pending"
std::string describeTotal(const SiteCounts &site);
/// "won 5 times: 4 from the buffer, 1 after parking for 1.2ms"
std::string describeWins(const CaseCounts &counts);
/// A line for each case, in source order.
std::vector<std::string> describeCases(const SiteCounts &site);

/// Every site in source order, and then the busiest.
void printCounts(Terminal &terminal, const Counts &counts);

} // namespace lowgo::inspect
