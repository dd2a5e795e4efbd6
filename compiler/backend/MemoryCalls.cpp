#include "backend/MemoryCalls.h"

#include "backend/Calls.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/KnownBits.h"

namespace lowgo::backend {
namespace {

using namespace llvm;

/// Calls the entry just before `original`, with the arguments of that one that `kept` numbers.
CallInst *callInstead(CallBase &original, StringRef entry, Type *result,
                      ArrayRef<unsigned> kept = {0, 1, 2}) {
  auto arguments = map_to_vector(kept, [&](unsigned index) { return original.getArgOperand(index); });
  IRBuilder<> build(&original);
  return callRuntime(build, entry, result, arguments);
}

/// Both entries keep words whole. The one for words does a few of them in line.
void redirectMove(MemTransferInst &move) {
  constexpr unsigned wordShift = 3;
  bool movesWords =
      computeKnownBits(move.getLength(), move.getDataLayout()).countMinTrailingZeros() >= wordShift;
  callInstead(move, movesWords ? "lowgo_copyMemory" : "lowgo_moveBytes", move.getType());
  move.eraseFromParent();
}

void redirectClearing(MemSetInst &clearing) {
  callInstead(clearing, "lowgo_clearMemory", clearing.getType(), {0, 2});
  clearing.eraseFromParent();
}

void redirectComparison(CallInst &comparison) {
  IRBuilder<> build(&comparison);
  Value *isEqual = callInstead(comparison, "lowgo_equalBytes", build.getInt1Ty());
  Value *differs = build.CreateNot(isEqual);
  for (User *test : make_early_inc_range(comparison.users())) {
    test->replaceAllUsesWith(cast<ICmpInst>(test)->getPredicate() == CmpInst::ICMP_EQ ? isEqual : differs);
    cast<Instruction>(test)->eraseFromParent();
  }
  comparison.eraseFromParent();
}

bool isTestOfEquality(const CallInst &call) {
  const Function *callee = call.getCalledFunction();
  return callee && is_contained({"memcmp", "bcmp"}, callee->getName()) &&
         isOnlyUsedInZeroEqualityComparison(&call);
}

bool isRedirected(const CallInst &call) {
  const auto *filling = dyn_cast<MemSetInst>(&call);
  bool clears =
      filling && !filling->isVolatile() && PatternMatch::match(filling->getValue(), PatternMatch::m_Zero());
  return (clears || isa<MemTransferInst>(call) || isTestOfEquality(call)) &&
         !isa<Constant>(call.getArgOperand(2));
}

} // namespace

void redirectMemoryCalls(Function &function) {
  SmallVector<CallInst *> calls;
  for (Instruction &instruction : instructions(function))
    if (auto *call = dyn_cast<CallInst>(&instruction); call && isRedirected(*call))
      calls.push_back(call);
  for (CallInst *call : calls) {
    if (auto *move = dyn_cast<MemTransferInst>(call))
      redirectMove(*move);
    else if (auto *clearing = dyn_cast<MemSetInst>(call))
      redirectClearing(*clearing);
    else
      redirectComparison(*call);
  }
}

} // namespace lowgo::backend
