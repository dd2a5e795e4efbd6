// Checks what codegen relies on, so that a fault in lowgo ends in a message and not in wrong code.
#pragma once

#include "ir/Module.h"

namespace lowgo::ir {

/// Ends the process with an internal error that names the function, unless the walked `function` is well
/// formed.
void verifyWalked(const Function &function);

} // namespace lowgo::ir
