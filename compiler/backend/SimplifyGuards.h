// Works around two faults of LLVM 22's simplifycfg. It must run just before that pass, every time.
#pragma once

#include "llvm/IR/PassManager.h"

namespace lowgo::backend {

struct GuardAgainstSimplifyCfg : llvm::PassInfoMixin<GuardAgainstSimplifyCfg> {
  static llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);
};

} // namespace lowgo::backend
