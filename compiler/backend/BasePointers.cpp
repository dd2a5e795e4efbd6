#include "backend/BasePointers.h"

#include "backend/Calls.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

namespace lowgo::backend {
namespace {

using namespace llvm;

/// The pointer from which `address` is computed, seen through a loop's stepping pointer if it has one start.
Value *baseOf(Value *address) {
  constexpr unsigned unlimited = 0;
  Value *base = getUnderlyingObject(address, unlimited);
  if (!isa<PHINode>(base))
    return base;
  return const_cast<Value *>(getUnderlyingObjectAggressive(base));
}

/// Whether a step on the way to `address` may lie outside the object.
bool leavesObject(const Value *address) {
  const auto *step = dyn_cast<GEPOperator>(address);
  while (step && (step = dyn_cast<GEPOperator>(step->getPointerOperand())))
    if (!step->isInBounds())
      return true;
  return false;
}

class BaseKeeper {
public:
  BaseKeeper(const DominatorTree &dominators, const LoopInfo &loops) : dominators(dominators), loops(loops) {}

  void visit(Instruction &user, Value *address) {
    if (!isa<Instruction>(address))
      return;
    Value *base = baseOf(address);
    if (isa<Constant, AllocaInst>(base) || base->getType()->getPointerAddressSpace() != 0 ||
        !dominators.dominates(base, &user))
      return;
    Loop *loop = outermostLoopUsing(base, user);
    if (loop && !loop->isLoopInvariant(address) && address->stripInBoundsConstantOffsets() != base &&
        hasSafepoint(*loop))
      keepThrough(*loop, base);
    else if (leavesObject(address))
      uses.insert({base, &user});
  }

  void insertUses() const {
    for (auto [base, place] : uses)
      IRBuilder<>(place).CreateIntrinsic(Intrinsic::fake_use, {}, {base});
  }

private:
  /// Address arithmetic on `base` can be hoisted out of this loop, and no further.
  Loop *outermostLoopUsing(Value *base, Instruction &user) const {
    Loop *outermost = nullptr;
    for (Loop *loop = loops.getLoopFor(user.getParent()); loop && loop->isLoopInvariant(base);
         loop = loop->getParentLoop())
      outermost = loop;
    return outermost;
  }

  bool hasSafepoint(const Loop &loop) {
    auto [known, isNew] = safepoints.try_emplace(&loop);
    if (isNew)
      known->second =
          any_of(loop.blocks(), [](const BasicBlock *block) { return any_of(*block, isRealCall); });
    return known->second;
  }

  /// Every block of a loop reaches every exit, so a use at any one of them will do.
  void keepThrough(const Loop &loop, Value *base) {
    if (!kept.insert({base, &loop}).second)
      return;
    SmallVector<BasicBlock *> exits;
    loop.getExitBlocks(exits);
    auto *exit =
        find_if(exits, [&](BasicBlock *block) { return dominators.dominates(loop.getHeader(), block); });
    uses.insert({base, &*(exit == exits.end() ? loop.getHeader() : *exit)->getFirstInsertionPt()});
  }

  const DominatorTree &dominators;
  const LoopInfo &loops;
  DenseMap<const Loop *, bool> safepoints;
  DenseSet<std::pair<Value *, const Loop *>> kept;
  SetVector<std::pair<Value *, Instruction *>> uses;
};

} // namespace

void keepBasePointers(Function &function, FunctionAnalysisManager &analyses) {
  if (none_of(instructions(function), isRealCall))
    return;
  BaseKeeper keeper(analyses.getResult<DominatorTreeAnalysis>(function),
                    analyses.getResult<LoopAnalysis>(function));
  for (Instruction &instruction : instructions(function))
    if (instruction.mayReadOrWriteMemory() || isa<CallBase>(instruction))
      for (Value *operand : instruction.operand_values())
        if (operand->getType()->isPointerTy())
          keeper.visit(instruction, operand);
  keeper.insertUses();
}

} // namespace lowgo::backend
