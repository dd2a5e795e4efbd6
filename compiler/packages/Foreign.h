// Code that lowgo cannot compile, Go assembly and cgo: finding it, and saying where it is.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace lowgo::packages {

struct ForeignFunction {
  std::string name;
  std::string place; ///< As file:line.
};

/// The Go functions that an assembly file defines.
std::vector<ForeignFunction> assemblyFunctions(llvm::StringRef path, llvm::StringRef text);

/// The first C function that a file with `import "C"` calls. If it calls none, the name is "C".
ForeignFunction firstCgoCall(llvm::StringRef path, llvm::StringRef text);

/// Whether any package of the module or library in `folder` has an assembly file.
bool containsAssembly(const std::string &folder);

} // namespace lowgo::packages
