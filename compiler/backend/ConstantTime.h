// Keeps constant-time code free of branches and addresses that depend on a secret.
//
// Such code turns a secret into one bit, the bit into a mask, and chooses with the mask: x&^mask | y&mask.
// Once LLVM sees that a value has only two possible states, it rewrites the arithmetic as a `select`, which
// may end as a branch, or as one load from a chosen address. So wherever arithmetic takes such a value, it
// gets it through empty assembly, of whose result LLVM knows nothing.
//
// This applies to the functions that codegen has marked: see codegen/Secrets.h.
#pragma once

#include "llvm/IR/PassManager.h"

namespace lowgo::backend {

/// Must come before instcombine, and again after each inlining, which may show more about a value.
struct HideSecretBits : llvm::PassInfoMixin<HideSecretBits> {
  static llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);
};

} // namespace lowgo::backend
