#include "backend/FunctionSize.h"

#include "backend/Calls.h"
#include "backend/Passes.h"

#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/Cloning.h"

namespace lowgo::backend {
namespace {

using namespace llvm;

// In LLVM instructions.
constexpr unsigned maxOrdinaryFunction = 30'000;
constexpr unsigned maxLargeFunction = 120'000;
constexpr unsigned maxStretchOfLargeFunction = 3'000;

constexpr unsigned maxCasesOfLargeFunction = 3'000;
constexpr unsigned maxWaysToOrdinaryJoin = 200;
constexpr unsigned maxMergedValues = 50'000;
constexpr unsigned maxChoicesInARow = 500;
constexpr int maxInlinableCalls = 1'000;

bool isLong(const Function &function) { return function.getInstructionCount() > maxOrdinaryFunction; }

/// Whether the block ends in a branch that is not a check, as of nil or bounds.
bool endsInChoice(const BasicBlock &block) {
  return isa<BranchInst, SwitchInst>(block.getTerminator()) && succ_size(&block) > 1 &&
         none_of(make_pointee_range(successors(&block)), panics);
}

/// As in a long else-if chain. LLVM weighs each comparison against all those above it.
bool hasMoreChoicesInARow(Function &function, unsigned most) {
  if (function.size() <= most)
    return false;
  const DominatorTree dominators(function);
  DenseMap<const DomTreeNode *, unsigned> choices;
  return any_of(depth_first(dominators.getRootNode()), [&](const DomTreeNode *node) {
    const unsigned count = choices.lookup(node->getIDom()) + (endsInChoice(*node->getBlock()) ? 1 : 0);
    choices[node] = count;
    return count > most;
  });
}

/// Code without a choice may become one block, once its checks are found to be the same.
bool hasLongStretch(const Function &function) {
  size_t length = 0;
  for (const BasicBlock &block : function) {
    length += block.size();
    if (length > maxStretchOfLargeFunction)
      return true;
    if (endsInChoice(block))
      length = 0;
  }
  return false;
}

/// As in a loop around a select whose cases each change their own variable: every variable then gets a phi
/// with a value for every case. Which ones need it shows only by trying.
bool mergesManyValues(Passes &passes, Function &function) {
  const auto isBusyJoin = [](const BasicBlock &block) {
    return block.hasNPredecessorsOrMore(maxWaysToOrdinaryJoin + 1);
  };
  if (none_of(function, isBusyJoin))
    return false;
  ValueToValueMapTy copies;
  Function *trial = CloneFunction(&function, copies);
  passes.run("sroa", trial);
  size_t values = 0;
  for (const BasicBlock &block : *trial)
    values += range_size(block.phis()) * pred_size(&block);
  trial->eraseFromParent();
  return values > maxMergedValues;
}

/// Inlining one call takes time in proportion to the caller.
bool hasManyInlinableCalls(const Function &function) {
  const auto isInlinable = [](const Instruction &instruction) {
    const auto *call = dyn_cast<CallBase>(&instruction);
    const Function *callee = call ? call->getCalledFunction() : nullptr;
    return callee && !callee->isDeclaration() && !callee->hasFnAttribute(Attribute::NoInline);
  };
  return count_if(instructions(function), isInlinable) > maxInlinableCalls;
}

} // namespace

bool isLarge(Function &function) {
  return isLong(function) || hasMoreChoicesInARow(function, maxChoicesInARow) ||
         hasManyInlinableCalls(function);
}

bool isHuge(Passes &passes, Function &function) {
  const auto hasManyCases = [](const BasicBlock &block) {
    return succ_size(&block) > maxCasesOfLargeFunction;
  };
  return function.getInstructionCount() > maxLargeFunction || any_of(function, hasManyCases) ||
         hasMoreChoicesInARow(function, maxCasesOfLargeFunction) ||
         (isLong(function) && hasLongStretch(function)) || mergesManyValues(passes, function);
}

} // namespace lowgo::backend
