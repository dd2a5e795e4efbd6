#include "backend/Crossings.h"

#include "backend/Calls.h"
#include "backend/Uses.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

namespace lowgo::backend {
namespace {

using namespace llvm;

/// Whether the instruction reads or writes through its operands, or lets other code do so.
bool consumesAddresses(const Instruction &instruction) {
  return instruction.mayReadOrWriteMemory() || isRealCall(instruction) || isa<ReturnInst>(instruction);
}

/// Whether only fields are selected on the way from the anchor. Whatever LLVM holds of such an address lies
/// between the anchor and the address itself, and so inside the object.
bool isFieldOfExactPointer(Value *address, const Derivations &derivations) {
  const auto isForward = [](const Value *index) {
    return isa<ConstantInt>(index) && !cast<ConstantInt>(index)->isNegative();
  };
  for (; Value *earlier = derivations.stepBack(address); address = earlier) {
    const auto *offset = dyn_cast<GetElementPtrInst>(address);
    if (offset ? !all_of(offset->indices(), isForward) : isa<BinaryOperator>(address))
      return false;
  }
  // The code generator looks through the conversion, and may hold the parts of the sum instead.
  const auto *conversion = dyn_cast<IntToPtrInst>(address);
  return !derivations.isDerived(address) && !(conversion && isa<BinaryOperator>(conversion->getOperand(0)));
}

} // namespace

Crossings::Crossings(Function &function) : function(function) {
  for (BasicBlock &block : function) {
    if (any_of(predecessors(&block), [](const BasicBlock *from) { return isa<InvokeInst>(from->back()); }))
      resumes[&block].push_back(&*block.getFirstInsertionPt());
    for (Instruction &instruction : drop_end(block))
      if (isRealCall(instruction))
        resumes[&block].push_back(instruction.getNextNode());
  }
}

Crossings::Outcome Crossings::walkBackInBlock(Value *value, Instruction &from, Visitor visit) {
  const auto *definition = dyn_cast<Instruction>(value);
  const BasicBlock *block = from.getParent();
  const bool isDefinedHere = definition ? definition->getParent() == block : block->isEntryBlock();
  const ArrayRef<Instruction *> all = resumes[block];
  const auto *end =
      partition_point(all, [&](const Instruction *resume) { return !from.comesBefore(resume); });
  for (Instruction *resume : reverse(ArrayRef(all.begin(), end))) {
    const bool isOwnCall = resume->getPrevNode() == value && isa<CallBase>(value);
    if (isDefinedHere && definition && (isOwnCall || !definition->comesBefore(resume)))
      break;
    if (!visit(value, *resume))
      return Outcome::Stopped;
  }
  return isDefinedHere ? Outcome::Defined : Outcome::LeftBlock;
}

bool Crossings::walkBack(Value *value, Instruction &use, Visitor visit) {
  bool reachesDefinition = false;
  for (SmallVector<Instruction *> pending{&use}; !pending.empty();) {
    Instruction &from = *pending.pop_back_val();
    const Outcome outcome = walkBackInBlock(value, from, visit);
    reachesDefinition |= outcome == Outcome::Defined;
    if (outcome == Outcome::LeftBlock)
      for (BasicBlock *earlier : predecessors(from.getParent()))
        if (walked.insert({value, earlier}).second)
          pending.push_back(earlier->getTerminator());
  }
  return reachesDefinition;
}

void Crossings::walkBackFromAddresses(const Derivations &derivations, Visitor visit) {
  SmallVector<const Use *> pending;
  for (Instruction &instruction : instructions(function))
    if (consumesAddresses(instruction))
      for (const Use &use : instruction.operands())
        if (!isFieldOfExactPointer(use, derivations))
          pending.push_back(&use);
  DenseSet<const Value *> openedMerges;
  while (!pending.empty()) {
    const Use &use = *pending.pop_back_val();
    Value *anchor = derivations.anchorOf(use);
    if (!Derivations::isPermanent(anchor) && walkBack(anchor, *placeOf(use), visit) &&
        derivations.isDerived(anchor) && openedMerges.insert(anchor).second)
      append_range(pending, make_pointer_range(Derivations::mergedBy(anchor)));
  }
}

} // namespace lowgo::backend
