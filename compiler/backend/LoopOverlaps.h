// Lets the load of a slice's header leave a loop that stores to memory.
//
// In `m[k][i] = 0`, the store could change m[k] itself: a view of equivalent layout may put any element over
// any header. Programs hardly ever do that, so the header is assumed to be unchanged, and one of the guards
// of LoopChecks.h tests that it lies outside all that the loop would then store to.
#pragma once

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/IRBuilder.h"

namespace lowgo::backend {

class LoopOverlaps {
public:
  /// The loop has no calls.
  LoopOverlaps(const llvm::Loop &loop, llvm::ScalarEvolution &evolution, llvm::AAResults &aliases);

  /// Whether no store in the loop can change what `load` reads.
  [[nodiscard]] bool isUnchanged(const llvm::LoadInst &load) const;
  /// Whether some could, but a guard can tell.
  [[nodiscard]] bool canGuard(const llvm::LoadInst &load) const;
  /// Notes that `load` has left the loop on the strength of canGuard.
  void assumeUnchanged(llvm::LoadInst &load);

  /// Computes whether the assumptions hold up to `lastIteration`. Null if there are none.
  llvm::Value *testAssumptions(llvm::IRBuilder<> &build, const llvm::SCEV *lastIteration) const;

private:
  /// The places of a store: `base + start`, and `step` bytes further in each iteration.
  struct Walk {
    llvm::Type *type;
    llvm::Value *base;
    const llvm::SCEV *start;
    const llvm::SCEV *step;
  };

  [[nodiscard]] llvm::SmallVector<llvm::Instruction *> writersOver(const llvm::LoadInst &load) const;
  [[nodiscard]] bool couldLeaveLoop(const llvm::Value *value) const;
  [[nodiscard]] std::optional<Walk> walkOf(llvm::Instruction &writer) const;
  llvm::Value *areApart(llvm::IRBuilder<> &build, llvm::LoadInst &load, const Walk &walk,
                        const llvm::SCEV *lastIteration) const;

  const llvm::Loop &loop;
  llvm::ScalarEvolution &evolution;
  llvm::AAResults &aliases;
  llvm::SmallVector<llvm::Instruction *> writers;
  llvm::SmallVector<std::pair<llvm::LoadInst *, Walk>> assumedApart;
};

} // namespace lowgo::backend
