// Trims an executable's symbol table to what profilers need.
#pragma once

#include "llvm/Support/Error.h"

namespace lowgo::driver {

/// Drops all symbols but those of functions, which lld cannot do. The rest would add a third to the file.
/// `path` is an executable from lld without debug sections, and is changed in place.
llvm::Error keepOnlyFunctionSymbols(llvm::StringRef path);

} // namespace lowgo::driver
