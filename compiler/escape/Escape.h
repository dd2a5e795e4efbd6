// Escape analysis: chooses the stack or the heap for variables, allocations, closures and defer records.
#pragma once

#include "ir/Module.h"

namespace lowgo::escape {

/// Sets `escape` on what must live on the heap, notes the defers that repeat, and completes the summaries.
void analyzeEscapes(ir::Module &module);

} // namespace lowgo::escape
