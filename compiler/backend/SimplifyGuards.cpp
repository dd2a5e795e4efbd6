#include "backend/SimplifyGuards.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"

namespace lowgo::backend {
namespace {

using namespace llvm;

/// It merges an empty landing pad into a twin without looking at its phis, whose values are then lost. That
/// happens to the pad in front of a loop of deferred calls, so no pad with phis is left empty.
void fillPad(BasicBlock &pad) {
  using namespace PatternMatch;
  if (!pad.phis().empty() && !match(&*pad.getFirstInsertionPt(), m_Intrinsic<Intrinsic::sideeffect>()))
    IRBuilder<>(&pad, pad.getFirstInsertionPt()).CreateIntrinsic(Intrinsic::sideeffect, {});
}

/// It makes one invoke of equal ones on both sides of a branch, in spite of `nomerge`, and so loses their
/// lines. With the lines among their attributes, they are not equal.
void spellOutLines(InvokeInst &invoke) {
  std::string lines;
  for (const DILocation *place = invoke.getDebugLoc().get(); place; place = place->getInlinedAt())
    lines += (lines.empty() ? "" : " ") + std::to_string(place->getLine());
  invoke.addFnAttr(Attribute::get(invoke.getContext(), "lines", lines));
}

} // namespace

PreservedAnalyses GuardAgainstSimplifyCfg::run(Function &function, FunctionAnalysisManager & /*analyses*/) {
  if (!function.hasPersonalityFn())
    return PreservedAnalyses::all();
  for (BasicBlock &block : function) {
    if (block.isLandingPad())
      fillPad(block);
    if (auto *invoke = dyn_cast<InvokeInst>(block.getTerminator()))
      spellOutLines(*invoke);
  }
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}

} // namespace lowgo::backend
