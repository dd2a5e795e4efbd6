#pragma once

#include "llvm/IR/Instructions.h"

namespace lowgo::backend {

/// The instruction before which the value of a use must be ready.
inline llvm::Instruction *placeOf(const llvm::Use &use) {
  auto *phi = llvm::dyn_cast<llvm::PHINode>(use.getUser());
  return phi ? phi->getIncomingBlock(use)->getTerminator() : llvm::cast<llvm::Instruction>(use.getUser());
}

} // namespace lowgo::backend
