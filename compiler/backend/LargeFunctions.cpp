#include "backend/LargeFunctions.h"

#include "backend/FunctionSize.h"
#include "backend/Passes.h"
#include "backend/Pieces.h"
#include "backend/Pipelines.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"

namespace lowgo::backend {
namespace {

using namespace llvm;

constexpr unsigned pieceSize = 2'000; ///< In LLVM instructions.
constexpr unsigned maxMergedCases = 500;

/// The code generator takes cubic time to decide which empty cases of a switch to merge, so none is left
/// empty.
void fillEmptyCases(BasicBlock &block) {
  if (succ_size(&block) > maxMergedCases)
    for (BasicBlock *target : successors(&block))
      if (target->getFirstNonPHIIt()->isTerminator())
        IRBuilder<>(target->getTerminator()).CreateIntrinsic(Intrinsic::sideeffect, {});
}

} // namespace

void setAside(Passes &passes, Function &function) {
  passes.run(largeFunctionPasses, &function);
  function.removeFnAttr(Attribute::AlwaysInline);
  function.addFnAttr(Attribute::NoInline);
  function.addFnAttr(Attribute::NoDuplicate); // Or ipsccp would weigh specialising it.
  function.addFnAttr(Attribute::OptimizeNone);
}

void cutHugeFunctions(Passes &passes, Module &module, unsigned forcedPieceSize) {
  for (Function *function : to_vector(make_pointer_range(module.getFunctionDefs()))) {
    if ((forcedPieceSize == 0 && !isHuge(passes, *function)) || function->callsFunctionThatReturnsTwice())
      continue;
    auto parts = cutIntoPieces(*function, forcedPieceSize != 0 ? forcedPieceSize : pieceSize);
    parts.push_back(function);
    for (Function *part : parts) {
      if (verifyFunction(*part, &errs()))
        reportFatalInternalError("malformed code for " + part->getName());
      setAside(passes, *part);
    }
  }
}

void setAsideLargeFunctions(Passes &passes, Module &module) {
  for (Function &function : module.getFunctionDefs())
    if (!function.hasOptNone() && isLarge(function))
      setAside(passes, function);
}

void takeBackLargeFunctions(Module &module) {
  for (Function &function : module.getFunctionDefs()) {
    function.removeFnAttr(Attribute::OptimizeNone);
    for_each(function, fillEmptyCases);
  }
}

} // namespace lowgo::backend
