// Lets vectorised loops use AVX2 in an executable that also runs without it.
//
// A function whose loops LLVM vectorises gets a twin that is compiled for AVX2, and starts by jumping there
// if the processor has it. The twin has the same name in tracebacks. It has no FMA, so its results are the
// same.
#pragma once

#include "llvm/IR/PassManager.h"

namespace lowgo::backend {

/// Call before vectorising. Gives the twin, or null if `function` could not gain from one.
llvm::Function *makeWideTwin(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);

bool hasVectorizedLoop(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);

void dispatchToTwin(llvm::Function &function, llvm::Function &twin);

} // namespace lowgo::backend
