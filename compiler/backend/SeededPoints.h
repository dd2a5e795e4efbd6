// The places at which a seeded run may switch goroutines. They stand in for loop polls.
//
// A *sync point* comes before and after each channel, sync and atomic operation. A *counted poll* comes in
// each loop that needs a poll, and at the start of each function that calls another. Neither depends on a
// request from another thread, so a run passes the same ones every time.
#pragma once

#include "llvm/IR/PassManager.h"

namespace lowgo::backend {

/// For the program's own packages, and for those of the standard library.
void insertSeededPoints(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);
void insertLibrarySeededPoints(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);

/// Makes the runtime a seeded or an ordinary one, and removes the other's branches.
void bindPolicy(llvm::Module &runtime, bool isSeeded);

} // namespace lowgo::backend
