// Keeps LLVM's inliner from adding a large callee's variables to a frame.
//
// A frame is reserved whole on entry. So an inlined buffer costs its stack in every goroutine and at every
// level of a recursion, even if the call that needed it never runs. lower/Inline.cpp has a like rule.
#pragma once

#include "llvm/IR/PassManager.h"

namespace lowgo::backend {

/// Must come after the first sroa, which leaves only the variables that need memory.
struct LimitFrameGrowth : llvm::PassInfoMixin<LimitFrameGrowth> {
  static llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);
};

} // namespace lowgo::backend
