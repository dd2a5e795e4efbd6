#include "backend/LargeFunctions.h"

#include "backend/Passes.h"
#include "backend/Pipelines.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"

namespace lowgo::backend {
namespace {

using namespace llvm;

// In LLVM instructions.
constexpr unsigned maxOrdinaryFunction = 30'000;
constexpr unsigned maxLargeFunction = 120'000;
constexpr unsigned maxBlockOfLargeFunction = 3'000;

bool isHuge(const Function &function) {
  return function.getInstructionCount() > maxLargeFunction ||
         any_of(function, [](const BasicBlock &block) { return block.size() > maxBlockOfLargeFunction; });
}

/// The register allocator would split each of these at every call on its long way.
void keepMuchUsedValuesInMemory(Function &function) {
  constexpr unsigned manyUses = 64;
  IRBuilder<> build(function.getEntryBlock().getTerminator());
  for (Argument &argument : function.args()) {
    Value *copy = build.CreateFreeze(&argument);
    argument.replaceUsesWithIf(copy, [&](const Use &use) {
      return cast<Instruction>(use.getUser())->getParent() != &function.getEntryBlock();
    });
  }
  SmallVector<Instruction *> values;
  for (Instruction &instruction : instructions(function))
    if (!isa<AllocaInst>(instruction) && instruction.hasNUsesOrMore(manyUses))
      values.push_back(&instruction);
  for (Instruction *value : values)
    DemoteRegToStack(*value);
}

} // namespace

void setAsideLargeFunctions(Passes &passes, Module &module) {
  for (Function &function : module.getFunctionDefs()) {
    if (function.hasOptNone() || function.getInstructionCount() <= maxOrdinaryFunction)
      continue;
    if (!isHuge(function))
      passes.run(largeFunctionPasses, &function);
    function.removeFnAttr(Attribute::AlwaysInline);
    function.addFnAttr(Attribute::NoInline);
    function.addFnAttr(Attribute::NoDuplicate); // Or ipsccp would weigh specialising it.
    function.addFnAttr(Attribute::OptimizeNone);
  }
}

void takeBackLargeFunctions(Module &module) {
  for (Function &function : module.getFunctionDefs()) {
    if (function.hasOptNone() && isHuge(function))
      keepMuchUsedValuesInMemory(function);
    else
      function.removeFnAttr(Attribute::OptimizeNone);
  }
}

} // namespace lowgo::backend
