#include "backend/Ordering.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

namespace lowgo::backend {
namespace {

using namespace llvm;

/// It has no "memory" clobber, which only the code generator reads, and which would make it a safe point.
void insertBarrier(Instruction &before) {
  IRBuilder<> build(&before);
  build
      .CreateCall(
          InlineAsm::get(FunctionType::get(build.getVoidTy(), false), "", "", /*hasSideEffects=*/true))
      ->setDoesNotThrow();
}

/// Only the runtime has relaxed operations, which order nothing.
bool synchronizes(const Instruction &instruction) {
  if (const auto *load = dyn_cast<LoadInst>(&instruction))
    return isStrongerThanMonotonic(load->getOrdering());
  if (const auto *store = dyn_cast<StoreInst>(&instruction))
    return isStrongerThanMonotonic(store->getOrdering());
  return isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction);
}

bool writesBeyondFrame(const Instruction &instruction) {
  const Value *place = nullptr;
  if (const auto *store = dyn_cast<StoreInst>(&instruction))
    place = store->getPointerOperand();
  else if (const auto *fill = dyn_cast<MemIntrinsic>(&instruction))
    place = fill->getDest();
  return place && !isa<AllocaInst>(getUnderlyingObject(place));
}

} // namespace

void markAtomicsAsBarriers(Function &function) {
  for (Instruction &instruction : instructions(function))
    if (synchronizes(instruction))
      insertBarrier(instruction);
}

void forgetSummaryIfSynchronizing(Function &function) {
  if (!function.hasNoSync())
    function.removeFnAttr(Attribute::Memory);
}

void pinStores(Function &function) {
  for (Instruction &instruction : instructions(function))
    if (writesBeyondFrame(instruction)) {
      insertBarrier(instruction);
      insertBarrier(*instruction.getNextNode());
    }
}

} // namespace lowgo::backend
