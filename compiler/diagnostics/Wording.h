// How a message names types: as the code that it is about does.
#pragma once

#include <llvm/ADT/StringRef.h>

namespace lowgo::diagnostics {

struct Wording {
  llvm::StringRef homePackage; ///< Names from the package with this import path are unqualified.
  bool saysByte = false;       ///< In place of uint8.
  bool saysRune = false;       ///< In place of int32.
};

} // namespace lowgo::diagnostics
