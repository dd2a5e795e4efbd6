#include "backend/FastPaths.h"

#include "abi/Program.h"

#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Transforms/Utils/Cloning.h"

namespace lowgo::backend {
namespace {

using namespace llvm;

bool isFastPath(const GlobalValue *value) {
  const auto *function = dyn_cast<Function>(value);
  return function && !function->isDeclaration() && function->hasFnAttribute(Attribute::AlwaysInline);
}

/// Tables come along with the fast paths, so that a look-up with a constant size folds.
bool isInlined(const GlobalValue *value) {
  const auto *variable = dyn_cast<GlobalVariable>(value);
  return isFastPath(value) || (variable && variable->isConstant());
}

bool removeUnused(Module &module) {
  bool changed = false;
  for (GlobalValue &value : make_early_inc_range(module.global_values())) {
    value.removeDeadConstantUsers();
    if (!isFastPath(&value) && value.use_empty()) {
      value.eraseFromParent();
      changed = true;
    }
  }
  return changed;
}

bool isCold(const CallBase &call) {
  const Function &caller = *call.getFunction();
  return caller.getName().ends_with(abi::initializerSuffix) || caller.hasFnAttribute(Attribute::Cold) ||
         caller.hasOptNone() ||
         (!call.doesNotReturn() && isa<UnreachableInst>(call.getParent()->getTerminator()));
}

/// Inlines the calls to `fastPaths` in `caller`, and those that this brings in.
bool inlineCalls(Function &caller, const SmallPtrSetImpl<Function *> &fastPaths) {
  SmallVector<CallBase *> calls;
  for (Instruction &instruction : instructions(caller))
    if (auto *call = dyn_cast<CallBase>(&instruction))
      if (fastPaths.contains(call->getCalledFunction()) && !isCold(*call))
        calls.push_back(call);
  bool changed = !calls.empty();
  while (!calls.empty()) {
    CallBase *call = calls.pop_back_val();
    Function *callee = call->getCalledFunction();
    if (!fastPaths.contains(callee))
      continue;
    // What the declaration promised holds for the whole call, not for its parts.
    call->setAttributes({});
    InlineFunctionInfo inlined;
    if (InlineFunction(*call, inlined).isSuccess())
      calls.append(inlined.InlinedCallSites);
  }
  return changed;
}

void exportFrom(Module &runtime, GlobalValue &declaration) {
  GlobalValue *definition = runtime.getNamedValue(declaration.getName());
  if (definition->hasLocalLinkage()) {
    declaration.setName("lowgo.local." + declaration.getName());
    definition->setName(declaration.getName());
  }
  if (!definition->isDeclaration())
    definition->setLinkage(GlobalValue::ExternalLinkage);
}

} // namespace

std::unique_ptr<Module> extractFastPaths(Module &runtime) {
  ValueToValueMapTy copies;
  std::unique_ptr<Module> fastPaths = CloneModule(runtime, copies, isInlined);
  while (removeUnused(*fastPaths)) {
  }
  for (GlobalObject &object : fastPaths->global_objects()) {
    exportFrom(runtime, object);
    object.setComdat(nullptr);
    if (!object.isDeclaration())
      object.setLinkage(GlobalValue::AvailableExternallyLinkage);
  }
  fastPaths->setModuleInlineAsm("");
  for (NamedMDNode &metadata : make_early_inc_range(fastPaths->named_metadata()))
    fastPaths->eraseNamedMetadata(&metadata);
  return fastPaths;
}

std::vector<Function *> inlineFastPaths(Module &module, MemoryBufferRef bitcode) {
  if (Linker::linkModules(module, cantFail(getLazyBitcodeModule(bitcode, module.getContext())),
                          Linker::LinkOnlyNeeded))
    reportFatalInternalError("cannot link the runtime's fast paths");

  SmallPtrSet<Function *, 32> fastPaths;
  for (Function &function : module)
    if (function.hasAvailableExternallyLinkage() && isFastPath(&function))
      fastPaths.insert(&function);
  std::vector<Function *> changed;
  for (Function &function : module)
    if (!fastPaths.contains(&function) && inlineCalls(function, fastPaths))
      changed.push_back(&function);
  for (Function *function : fastPaths)
    function->deleteBody();
  return changed;
}

} // namespace lowgo::backend
