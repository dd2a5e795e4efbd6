#include "backend/Recursion.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/Cloning.h"

namespace lowgo::backend {
namespace {

using namespace llvm;

constexpr unsigned maxGrownInstructions = 240;
constexpr unsigned maxLevels = 3;

SmallVector<CallBase *> selfCalls(Function &function) {
  SmallVector<CallBase *> calls;
  for (User *user : function.users())
    if (auto *call = dyn_cast<CallBase>(user);
        call && call->getFunction() == &function && call->getCalledFunction() == &function)
      calls.push_back(call);
  return calls;
}

} // namespace

bool inlineRecursion(Function &function) {
  size_t size = function.getInstructionCount();
  auto fits = [&](ArrayRef<CallBase *> calls) {
    return !calls.empty() && function.getInstructionCount() + calls.size() * size <= maxGrownInstructions;
  };
  // Each inlined level would add its variables to the frame, whether or not the recursion gets that far.
  if (function.hasFnAttribute(Attribute::NoInline) || !fits(selfCalls(function)) ||
      any_of(function.getEntryBlock(), IsaPred<AllocaInst>))
    return false;

  ValueToValueMapTy copies;
  Function *oneLevel = CloneFunction(&function, copies);
  for (unsigned level = 0; level < maxLevels; ++level) {
    SmallVector<CallBase *> calls = selfCalls(function);
    if (!fits(calls))
      break;
    for (CallBase *call : calls) {
      call->setCalledFunction(oneLevel);
      InlineFunctionInfo inlined;
      InlineFunction(*call, inlined);
    }
  }
  oneLevel->replaceAllUsesWith(&function);
  oneLevel->eraseFromParent();
  return true;
}

} // namespace lowgo::backend
