// All that the analysis found, for tools/escapes.py to compare with what gc finds.
#pragma once

#include "ir/Module.h"

namespace lowgo::escape {

/// If LOWGO_ESCAPE_FACTS names a folder, adds a file to it with a JSON object on each line: one for each
/// parameter, variable, allocation and range over a map in the module.
void writeFactsIfAsked(const ir::Module &module);

} // namespace lowgo::escape
