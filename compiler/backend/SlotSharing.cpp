#include "backend/SlotSharing.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

namespace lowgo::backend {

using namespace llvm;

void allowSlotSharing(Function &function) {
  if (function.callsFunctionThatReturnsTwice())
    return;
  for (Instruction &slot : function.getEntryBlock())
    if (isa<AllocaInst>(slot) && none_of(slot.users(), IsaPred<LifetimeIntrinsic>))
      IRBuilder<>(slot.getNextNode()).CreateLifetimeStart(&slot);
}

} // namespace lowgo::backend
