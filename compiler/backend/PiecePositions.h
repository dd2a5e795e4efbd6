// What tracebacks see of a function that has been cut into pieces: see Pieces.h.
#pragma once

#include "llvm/ADT/ArrayRef.h"

namespace llvm {
class Function;
} // namespace llvm

namespace lowgo::backend {

/// Each piece counts as the function itself, which becomes a wrapper, and so is left out.
void showAsOneFrame(llvm::Function &function, llvm::ArrayRef<llvm::Function *> pieces);

} // namespace lowgo::backend
