#include "backend/LoopPolls.h"

#include "abi/Stack.h"
#include "backend/Calls.h"
#include "backend/Target.h"

#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

namespace lowgo::backend {
namespace {

using namespace llvm;

constexpr unsigned shortLoopIterations = 1024;

bool callsCheckedFunction(const Instruction &instruction) {
  const auto *call = dyn_cast<CallBase>(&instruction);
  const Function *callee = call ? call->getCalledFunction() : nullptr;
  return callee && callee->hasFnAttribute(checkedAttribute);
}

bool stepsThroughMemory(const Instruction &instruction, const Loop &loop, ScalarEvolution &evolution) {
  auto *address = const_cast<Value *>(getLoadStorePointerOperand(&instruction));
  const auto *steps = address ? dyn_cast<SCEVAddRecExpr>(evolution.getSCEV(address)) : nullptr;
  return steps && steps->getLoop() == &loop && evolution.isKnownNonZero(steps->getStepRecurrence(evolution));
}

/// Whether an instruction that runs on every way from `header` to `latch`, which it dominates, passes `test`.
bool alwaysRuns(const BasicBlock *header, const BasicBlock *latch, const DominatorTree &dominators,
                function_ref<bool(const Instruction &)> test) {
  for (const DomTreeNode *node = dominators.getNode(latch);; node = node->getIDom()) {
    if (any_of(*node->getBlock(), test))
      return true;
    if (node->getBlock() == header)
      return false;
  }
}

bool needsPoll(const BasicBlock *header, const BasicBlock *latch, Function &function,
               FunctionAnalysisManager &analyses, bool trustsCalls) {
  const auto &dominators = analyses.getResult<DominatorTreeAnalysis>(function);
  if (!dominators.dominates(header, latch))
    return true; // goto made a loop with two entries.
  if (trustsCalls && alwaysRuns(header, latch, dominators, callsCheckedFunction))
    return false;
  const Loop *loop = analyses.getResult<LoopAnalysis>(function).getLoopFor(header);
  if (!loop->isInnermost())
    return true;
  auto &evolution = analyses.getResult<ScalarEvolutionAnalysis>(function);
  if (unsigned bound = evolution.getSmallConstantMaxTripCount(loop); bound && bound <= shortLoopIterations)
    return false;
  return !alwaysRuns(header, latch, dominators, [&](const Instruction &instruction) {
    return stepsThroughMemory(instruction, *loop, evolution);
  });
}

void insertPoll(BasicBlock &header) {
  LLVMContext &context = header.getContext();
  DebugLoc location = header.getTerminator()->getDebugLoc();
  IRBuilder<> build(&header, header.getFirstInsertionPt());
  build.SetCurrentDebugLocation(location);
  std::string comparison = "cmpq %fs:" + std::to_string(abi::yieldRequestOffset) + ", %rsp";
  CallInst *atLimit = build.CreateCall(
      InlineAsm::get(FunctionType::get(build.getInt8Ty(), false), comparison, "={@ccbe},~{flags}", true));
  atLimit->setDoesNotThrow();
  Value *requested = build.CreateIsNotNull(atLimit);
  build.SetInsertPoint(SplitBlockAndInsertIfThen(requested, build.GetInsertPoint(), false,
                                                 MDBuilder(context).createUnlikelyBranchWeights()));
  build.SetCurrentDebugLocation(location);
  CallInst *call = callRuntime(build, abi::pollSymbol, build.getVoidTy());
  call->setCallingConv(CallingConv::PreserveAll);
  call->getCalledFunction()->setCallingConv(CallingConv::PreserveAll);
}

} // namespace

SmallSetVector<BasicBlock *, 8> findPollPlaces(Function &function, FunctionAnalysisManager &analyses,
                                               bool trustsCalls) {
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> backEdges;
  FindFunctionBackedges(function, backEdges);
  SmallSetVector<BasicBlock *, 8> headers;
  for (auto [latch, target] : backEdges) {
    auto *header = const_cast<BasicBlock *>(target);
    if (!headers.contains(header) && needsPoll(header, latch, function, analyses, trustsCalls))
      headers.insert(header);
  }
  return headers;
}

void insertLoopPolls(Function &function, FunctionAnalysisManager &analyses) {
  if (function.hasFnAttribute(checkedAttribute))
    for (BasicBlock *header : findPollPlaces(function, analyses, /*trustsCalls=*/true))
      insertPoll(*header);
}

} // namespace lowgo::backend
