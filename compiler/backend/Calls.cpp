#include "backend/Calls.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

namespace lowgo::backend {

using namespace llvm;

bool isRealCall(const Instruction &instruction) {
  const auto *call = dyn_cast<CallBase>(&instruction);
  if (!call || isa<IntrinsicInst>(call))
    return false;
  const auto *assembly = dyn_cast<InlineAsm>(call->getCalledOperand());
  return !assembly || assembly->getConstraintString().contains("~{memory}");
}

bool panics(const BasicBlock &block) {
  return any_of(block, [](const Instruction &step) {
    return isa<CallBase>(step) && cast<CallBase>(step).doesNotReturn();
  });
}

CallInst *callRuntime(IRBuilder<> &build, StringRef symbol, Type *result, ArrayRef<Value *> arguments) {
  auto *type = FunctionType::get(result, map_to_vector(arguments, std::mem_fn(&Value::getType)), false);
  FunctionCallee callee = build.GetInsertBlock()->getModule()->getOrInsertFunction(symbol, type);
  cast<Function>(callee.getCallee())->setDSOLocal(true);
  CallInst *call = build.CreateCall(callee, arguments);
  call->setDoesNotThrow();
  return call;
}

} // namespace lowgo::backend
