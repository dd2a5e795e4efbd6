// Lowers one select or defer statement, and tells those who watch: the journal gets the decision, and in a
// build with --stats the runtime gets a site to count for (abi/Counts.h).
#pragma once

#include "walk/Defer.h"
#include "walk/Select.h"

namespace lowgo::walk {

void walkSelectSite(ir::Builder &build, const ir::Function &function, const Select &select);

/// The last two are as for DeferWalker::walkDefer.
void walkDeferSite(ir::Builder &build, DeferWalker &defers, const ir::Stmt &statement, const ir::Expr &thunk,
                   ir::Expr *anchor);

} // namespace lowgo::walk
