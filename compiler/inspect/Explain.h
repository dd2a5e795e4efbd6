// `lowgo explain`: what each select and defer became, and why.
#pragma once

#include "inspect/Counts.h"
#include "inspect/Sites.h"
#include "inspect/Terminal.h"

namespace lowgo::inspect {

/// Null if the site was never reached.
const SiteCounts *countsOf(const Site &site, const Counts &counts);

/// With its counts, if it has any.
void printSite(Terminal &terminal, const Site &site, const Counts &counts);

/// The members of the site's object in `explain --json`: see docs/explain.md.
void writeSiteMembers(llvm::json::OStream &out, const Site &site);

} // namespace lowgo::inspect
