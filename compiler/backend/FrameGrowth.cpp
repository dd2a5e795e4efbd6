#include "backend/FrameGrowth.h"

#include "llvm/Analysis/InlineCost.h"
#include "llvm/IR/Instructions.h"

namespace lowgo::backend {
namespace {

using namespace llvm;

/// A quarter of a goroutine's first stack segment. Inlined callees share their room, so this bounds the sum
/// too.
constexpr std::uint64_t maxInlinedBytes = 256;

std::uint64_t bytesOfVariables(const Function &function) {
  std::uint64_t bytes = 0;
  for (const Instruction &instruction : function.getEntryBlock())
    if (const auto *slot = dyn_cast<AllocaInst>(&instruction))
      bytes += slot->getAllocationSize(function.getDataLayout()).value_or(TypeSize::getZero());
  return bytes;
}

} // namespace

PreservedAnalyses LimitFrameGrowth::run(Function &function, FunctionAnalysisManager & /*analyses*/) {
  function.addFnAttr(InlineConstants::MaxInlineStackSizeAttributeName, std::to_string(maxInlinedBytes));
  // The limit does not bind a forced inlining, such as that of a deferred closure.
  if (bytesOfVariables(function) > maxInlinedBytes)
    function.removeFnAttr(Attribute::AlwaysInline);
  return PreservedAnalyses::all();
}

} // namespace lowgo::backend
