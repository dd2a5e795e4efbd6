// Moves bounds and nil checks out of innermost loops.
//
// A check may panic only at its own iteration, after the effects of the earlier ones, so it cannot simply be
// hoisted. Instead the loop gets guards in front that prove that no check will fail, and a copy of itself
// with all its checks for when they cannot:
//
//   for i := 0; i < n; i++ { sum += m[k][i] }
//
//   if k < len(m) { row := m[k]; if n-1 < len(row) { for ... { sum += row[i] }; goto done } }
//   for ... { sum += m[k][i] }
//
// A check that is gone lets the loads behind it move out, which can make the next check's bound invariant.
#pragma once

#include "llvm/IR/PassManager.h"

namespace lowgo::backend {

struct HoistLoopChecks : llvm::PassInfoMixin<HoistLoopChecks> {
  static llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);
};

} // namespace lowgo::backend
