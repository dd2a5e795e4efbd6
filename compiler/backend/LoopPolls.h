// Preemption points in loops.
//
// A goroutine is asked to stop by raising its stack limit, which every checked function's prologue notices.
// A cycle that need not call such a function gets a like comparison. Two kinds of innermost loop go
// without, because they end soon by themselves: one with a small constant bound, and one that steps through
// memory on every iteration, which takes no longer than copying that memory would.
#pragma once

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/BasicBlock.h"
#include "llvm/IR/PassManager.h"

namespace lowgo::backend {

/// The loop headers that need a poll. With `trustsCalls`, a checked function's prologue serves as one.
llvm::SmallSetVector<llvm::BasicBlock *, 8>
findPollPlaces(llvm::Function &function, llvm::FunctionAnalysisManager &analyses, bool trustsCalls);

void insertLoopPolls(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);

} // namespace lowgo::backend
