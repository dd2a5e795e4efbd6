// Puts escape analysis into words, for `lowgo explain`.
#pragma once

#include "escape/Graph.h"

namespace lowgo::escape {

/// Writes down the way, from `first` on, by which the address of something escapes.
void notePath(ir::Journal &journal, const ir::Escape &verdict, const Step &first);

/// Adds a decision for each place where the module's functions allocate on the heap.
void explainAllocations(const ir::Module &module, ir::Journal &journal);

} // namespace lowgo::escape
