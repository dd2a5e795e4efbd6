#include "backend/WideVectors.h"

#include "abi/WideVectors.h"
#include "backend/Calls.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

namespace lowgo::backend {
namespace {

using namespace llvm;

constexpr unsigned narrowVectorBits = 128;
/// A twin costs time and room. A loop by itself in a long function only sets something up, as a rule.
constexpr unsigned maxInstructions = 1200;
constexpr unsigned maxInstructionsAroundOneLoop = 200;

bool hasInstruction(const Loop &loop, function_ref<bool(const Instruction &)> test) {
  return any_of(loop.blocks(), [&](const BasicBlock *block) { return any_of(*block, test); });
}

bool hasInnermostLoop(Function &function, FunctionAnalysisManager &analyses,
                      function_ref<bool(const Loop &)> test) {
  return any_of(analyses.getResult<LoopAnalysis>(function).getLoopsInPreorder(),
                [&](const Loop *loop) { return loop->isInnermost() && test(*loop); });
}

size_t sizeOf(const Loop &loop) {
  size_t size = 0;
  for (const BasicBlock *block : loop.blocks())
    size += block->size();
  return size;
}

} // namespace

Function *makeWideTwin(Function &function, FunctionAnalysisManager &analyses) {
  unsigned size = function.getInstructionCount();
  auto mayGain = [&](const Loop &loop) {
    return !hasInstruction(loop, isRealCall) &&
           size <= (loop.isOutermost() ? maxInstructionsAroundOneLoop + sizeOf(loop) : maxInstructions);
  };
  if (!hasInnermostLoop(function, analyses, mayGain) ||
      analyses.getResult<TargetIRAnalysis>(function)
              .getRegisterBitWidth(TargetTransformInfo::RGK_FixedWidthVector)
              .getFixedValue() > narrowVectorBits)
    return nullptr;
  ValueToValueMapTy copies;
  Function *twin = CloneFunction(&function, copies);
  twin->setName(function.getName() + "..avx2");
  twin->setLinkage(GlobalValue::InternalLinkage);
  twin->setComdat(function.getComdat());
  twin->addFnAttr("target-features", abi::wideVectorFeatures);
  return twin;
}

bool hasVectorizedLoop(Function &function, FunctionAnalysisManager &analyses) {
  return hasInnermostLoop(function, analyses, [](const Loop &loop) {
    // The mark is also on loops that were only interleaved.
    return getBooleanLoopAttribute(&loop, "llvm.loop.isvectorized") &&
           hasInstruction(loop, [](const Instruction &step) { return step.getType()->isVectorTy(); });
  });
}

void dispatchToTwin(Function &function, Function &twin) {
  LLVMContext &context = function.getContext();
  BasicBlock &entry = function.getEntryBlock();
  // Allocas keep a fixed place in the frame only while they are in the entry block.
  for (Instruction &instruction : make_early_inc_range(drop_begin(entry)))
    if (isa<AllocaInst>(instruction))
      instruction.moveBefore(entry.begin());
  BasicBlock *narrow = entry.splitBasicBlock(entry.getFirstNonPHIOrDbgOrAlloca(), "narrow");
  BasicBlock *wide = BasicBlock::Create(context, "wide", &function, narrow);
  entry.getTerminator()->eraseFromParent();

  IRBuilder<> build(&entry);
  if (DISubprogram *source = function.getSubprogram())
    build.SetCurrentDebugLocation(DILocation::get(context, source->getLine(), 0, source));
  build.CreateCondBr(callRuntime(build, abi::wideVectorTest, build.getInt1Ty()), wide, narrow);

  build.SetInsertPoint(wide);
  CallInst *jump = build.CreateCall(&twin, SmallVector<Value *>(make_pointer_range(function.args())));
  jump->setCallingConv(twin.getCallingConv());
  jump->setAttributes(twin.getAttributes().removeFnAttributes(context));
  jump->setTailCallKind(CallInst::TCK_MustTail);
  if (jump->getType()->isVoidTy())
    build.CreateRetVoid();
  else
    build.CreateRet(jump);
}

} // namespace lowgo::backend
