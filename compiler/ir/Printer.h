// The IR as text that reads like Go.
#pragma once

#include "ir/Module.h"

namespace lowgo::ir {

/// Prints the functions that `filter` selects (see Function::matches), and returns whether there were any.
bool printModule(llvm::raw_ostream &out, const Module &module, llvm::StringRef filter = {});

} // namespace lowgo::ir
