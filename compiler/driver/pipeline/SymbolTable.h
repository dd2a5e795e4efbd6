// Trims an executable's symbol table to what profilers need.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace lowgo::driver {

/// Drops all symbols but those of functions, which lld cannot do. The rest would add a third to the file.
/// `executable` is from lld, and has no debug sections.
std::string withOnlyFunctionSymbols(llvm::StringRef executable);

} // namespace lowgo::driver
