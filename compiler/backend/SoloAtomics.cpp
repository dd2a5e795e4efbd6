#include "backend/SoloAtomics.h"

#include "backend/Calls.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

namespace lowgo::backend {
namespace {

using namespace llvm;

/// Null unless the instruction is an atomic write.
Value *addressWrittenBy(Instruction &instruction) {
  if (auto *update = dyn_cast<AtomicRMWInst>(&instruction))
    return update->getPointerOperand();
  if (auto *exchange = dyn_cast<AtomicCmpXchgInst>(&instruction))
    return exchange->getPointerOperand();
  auto *store = dyn_cast<StoreInst>(&instruction);
  return store && store->isAtomic() ? store->getPointerOperand() : nullptr;
}

void makePlain(Instruction &write) {
  if (auto *update = dyn_cast<AtomicRMWInst>(&write))
    lowerAtomicRMWInst(update);
  else if (auto *exchange = dyn_cast<AtomicCmpXchgInst>(&write))
    lowerAtomicCmpXchgInst(exchange);
  else
    cast<StoreInst>(write).setAtomic(AtomicOrdering::NotAtomic);
}

void addSoloForm(Instruction &write) {
  IRBuilder<> build(&write);
  Value *isUnshared = callRuntime(build, "lowgo_isUnshared", build.getInt1Ty(), addressWrittenBy(write));
  Instruction *endOfPlain = nullptr;
  Instruction *endOfLocked = nullptr;
  SplitBlockAndInsertIfThenElse(isUnshared, &write, &endOfPlain, &endOfLocked);

  Instruction *plain = write.clone();
  plain->insertBefore(endOfPlain->getIterator());
  if (!write.use_empty()) {
    PHINode *result = PHINode::Create(write.getType(), 2, "", write.getIterator());
    write.replaceAllUsesWith(result);
    result->addIncoming(plain, endOfPlain->getParent());
    result->addIncoming(&write, endOfLocked->getParent());
  }
  write.moveBefore(endOfLocked->getIterator());
  makePlain(*plain);
}

} // namespace

void addSoloAtomics(Function &function) {
  SmallVector<Instruction *> writes;
  for (Instruction &instruction : instructions(function))
    if (addressWrittenBy(instruction))
      writes.push_back(&instruction);
  for (Instruction *write : writes)
    addSoloForm(*write);
}

} // namespace lowgo::backend
