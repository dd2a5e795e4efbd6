#include "backend/ThreadedDispatch.h"

#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineJumpTableInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/MDBuilder.h"

namespace lowgo::backend {
namespace {

using namespace llvm;

constexpr size_t maxCopiedInstructions = 20;
constexpr unsigned minOperations = 6;

using Trace = SmallVector<const MachineInstr *, maxCopiedInstructions>;

/// What runs from `block` on if no branch is taken, provided that it is short and ends in an indirect jump.
Trace traceToIndirectJump(const MachineBasicBlock *block) {
  Trace trace;
  for (; block; block = block->getNextNode())
    for (const MachineInstr &instruction : *block) {
      if (instruction.isCall() || instruction.isLabel() || trace.size() == maxCopiedInstructions)
        return {};
      if (!instruction.isMetaInstruction())
        trace.push_back(&instruction);
      if (instruction.isIndirectBranch())
        return trace;
      if (instruction.isBarrier())
        return {};
    }
  return {};
}

/// The `pc` of `switch code[pc].op`, if `dispatch` has that form.
Value *programCounterOf(SwitchInst &dispatch) {
  Value *operation = dispatch.getCondition();
  while (isa<CastInst, BinaryOperator>(operation))
    operation = cast<Instruction>(operation)->getOperand(0);
  auto *load = dyn_cast<LoadInst>(operation);
  auto *element =
      load ? dyn_cast<GetElementPtrInst>(load->getPointerOperand()->stripInBoundsConstantOffsets()) : nullptr;
  return element ? element->getOperand(element->getNumOperands() - 1) : nullptr;
}

void preferBranchesInto(Value *value, SmallPtrSetImpl<Value *> &seen) {
  if (!value || !seen.insert(value).second)
    return;
  if (auto *merge = dyn_cast<PHINode>(value))
    for (Value *incoming : merge->incoming_values())
      preferBranchesInto(incoming, seen);
  // LLVM turns a select into a branch if it is told that it is predictable.
  else if (auto *select = dyn_cast<SelectInst>(value))
    select->setMetadata(LLVMContext::MD_prof, MDBuilder(select->getContext()).createLikelyBranchWeights());
}

class ThreadedDispatch final : public MachineFunctionPass {
public:
  ThreadedDispatch() : MachineFunctionPass(identity) {}

  StringRef getPassName() const override { return "Threaded dispatch"; }

  bool runOnMachineFunction(MachineFunction &function) override {
    if (!function.getJumpTableInfo())
      return false;
    SmallVector<std::pair<MachineInstr *, Trace>> jumps;
    for (MachineBasicBlock &block : function)
      if (!block.empty() && block.back().isUnconditionalBranch() && block.back().getOperand(0).isMBB())
        if (Trace trace = traceToIndirectJump(block.back().getOperand(0).getMBB()); !trace.empty())
          jumps.emplace_back(&block.back(), std::move(trace));
    for (auto &[jump, trace] : jumps) {
      for (const MachineInstr *instruction : trace)
        jump->getParent()->insert(jump->getIterator(), function.CloneMachineInstr(instruction));
      jump->eraseFromParent();
    }
    return !jumps.empty();
  }

private:
  /// LLVM tells passes apart by the address of this.
  static inline char identity = 0;
};

} // namespace

void preferBranchesForDispatch(Function &function) {
  SmallPtrSet<Value *, 16> seen;
  for (BasicBlock &block : function)
    if (auto *dispatch = dyn_cast<SwitchInst>(block.getTerminator());
        dispatch && dispatch->getNumCases() >= minOperations)
      preferBranchesInto(programCounterOf(*dispatch), seen);
}

FunctionPass *createThreadedDispatchPass() { return new ThreadedDispatch; }

} // namespace lowgo::backend
