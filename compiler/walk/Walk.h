// Walk: rewrites Go's constructs into runtime calls and the primitive operations that codegen translates.
#pragma once

#include "ir/Module.h"

namespace lowgo::walk {

/// A module with a journal also learns how each select and defer was lowered.
void walkModule(ir::Module &module);

} // namespace lowgo::walk
