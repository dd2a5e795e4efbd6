// Builds the flow graph of one function from its statements.
#pragma once

#include "escape/Graph.h"

namespace lowgo::escape {

/// Gives the current leaks of a function's parameters and captures; empty if they are unknown.
using LeaksOf = llvm::function_ref<llvm::SmallVector<ir::Leaks, 2>(ir::Function &)>;

/// Marks what escapes in `function`, and returns its own leaks.
llvm::SmallVector<ir::Leaks, 2> analyzeFunction(const ir::Module &module, ir::Function &function,
                                                LeaksOf leaksOf);

} // namespace lowgo::escape
