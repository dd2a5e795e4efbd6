// Puts escape analysis into words, for `lowgo explain`.
#pragma once

#include "escape/Graph.h"

namespace lowgo::escape {

/// Writes down the way, from `first` on, by which the address of something escapes.
void notePath(ir::Journal &journal, const ir::Escape &verdict, const Step &first);

/// Adds to the module's journal a decision for each place where its functions allocate on the heap.
void explainAllocations(const ir::Module &module);

} // namespace lowgo::escape
