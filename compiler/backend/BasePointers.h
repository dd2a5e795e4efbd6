// Keeps objects visible to the conservative collector while code still uses them.
//
// For a[i-lo] in a loop, LLVM may hold only a - 8*lo, or the end of `a` and a negative index. Neither points
// into the object, so a collection during a call or poll would free it. An llvm.fake.use of the base keeps it
// in a register or stack slot. The use stands at an exit of the loop, so the loop itself pays nothing.
#pragma once

#include "llvm/IR/PassManager.h"

namespace lowgo::backend {

void keepBasePointers(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);

} // namespace lowgo::backend
