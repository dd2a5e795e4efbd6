#include "backend/LoopChecks.h"

#include "backend/Calls.h"
#include "backend/LoopOverlaps.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

namespace lowgo::backend {
namespace {

using namespace llvm;

constexpr size_t maxLoopInstructions = 300;
/// Each one has the function's dominators computed again.
constexpr unsigned maxLoopsInFunction = 32;
/// The guards for a shorter loop cost as much as its checks.
constexpr unsigned minIterations = 16;

/// A branch that stays in the loop or panics.
struct Check {
  BranchInst *branch;
  bool passesIf;
};

/// A check that compares a value that steps with one that is invariant.
struct SteppingTest {
  const SCEVAddRecExpr *index;
  CmpInst::Predicate passes;
  const SCEV *bound;
};

class Versioner {
public:
  Versioner(Loop &loop, Function &function, FunctionAnalysisManager &analyses)
      : loop(loop), loops(analyses.getResult<LoopAnalysis>(function)),
        dominators(analyses.getResult<DominatorTreeAnalysis>(function)),
        evolution(analyses.getResult<ScalarEvolutionAnalysis>(function)),
        overlaps(loop, evolution, analyses.getResult<AAManager>(function)) {}

  bool run() {
    if (!isSmallAndWithoutCalls() || !loop.isLoopSimplifyForm())
      return false;
    findSpine();
    findLastIteration();
    if (isShort() || !wouldGain())
      return false;

    makeCheckedCopy();
    // Whether the first iteration is sure to get this far, once the guards so far have passed.
    bool isReached = true;
    for (BasicBlock *block : spine) {
      hoistFrom(*block, isReached);
      auto check = checkIn(*block);
      if (!check || !replaceByGuard(*check))
        isReached &= block->getSingleSuccessor() != nullptr;
    }
    IRBuilder<> build(loop.getLoopPreheader()->getTerminator());
    if (Value *areApart = overlaps.testAssumptions(build, lastIteration))
      guard(build.CreateFreeze(areApart));
    evolution.forgetTopmostLoop(&loop);
    evolution.forgetBlockAndLoopDispositions();
    dominators.recalculate(*loop.getHeader()->getParent());
    return true;
  }

private:
  bool isSmallAndWithoutCalls() const {
    size_t size = 0;
    for (BasicBlock *block : loop.blocks())
      for (const Instruction &instruction : *block)
        if (++size > maxLoopInstructions || isRealCall(instruction))
          return false;
    return true;
  }

  /// Whether a check can go, as it is or once a load at the loop's start has moved out.
  bool wouldGain() const {
    const bool hoistsLoad = any_of(*loop.getHeader(), [&](const Instruction &instruction) {
      const auto *load = dyn_cast<LoadInst>(&instruction);
      return load && loop.hasLoopInvariantOperands(load) && lastIteration && overlaps.canGuard(*load);
    });
    return any_of(spine, [&](BasicBlock *block) {
      auto check = checkIn(*block);
      return check && (hoistsLoad || isInvariant(*check) || steppingTest(*check));
    });
  }

  /// A check elsewhere may be skipped exactly when it would fail, so its guard would fail for nothing.
  void findSpine() {
    for (DomTreeNode *node = dominators[loop.getLoopLatch()]; node && loop.contains(node->getBlock());
         node = node->getIDom())
      spine.push_back(node->getBlock());
    std::ranges::reverse(spine);
  }

  void findLastIteration() {
    for (BasicBlock *block : reverse(spine))
      if (loop.isLoopExiting(block) && !checkIn(*block))
        if (const SCEV *count = evolution.getExitCount(&loop, block); !isa<SCEVCouldNotCompute>(count)) {
          lastIteration = count;
          countedExit = block;
          return;
        }
  }

  std::optional<Check> checkIn(BasicBlock &block) const {
    auto *branch = dyn_cast<BranchInst>(block.getTerminator());
    if (!branch || !branch->isConditional() || !loop.isLoopExiting(&block))
      return std::nullopt;
    bool passesIf = loop.contains(branch->getSuccessor(0));
    return panics(*branch->getSuccessor(passesIf ? 1 : 0)) ? std::optional(Check{branch, passesIf})
                                                           : std::nullopt;
  }

  bool isShort() const {
    auto indexesSmallArray = [&](BasicBlock *block) {
      auto check = checkIn(*block);
      auto test = check ? steppingTest(*check) : std::nullopt;
      return test && test->passes == CmpInst::ICMP_ULT &&
             evolution.getUnsignedRangeMax(test->bound).ult(minIterations);
    };
    unsigned most = evolution.getSmallConstantMaxTripCount(&loop);
    return (most && most < minIterations) || any_of(spine, indexesSmallArray);
  }

  bool isInvariant(const Check &check) const { return loop.isLoopInvariant(check.branch->getCondition()); }

  std::optional<SteppingTest> steppingTest(const Check &check) const {
    auto *compare = dyn_cast<ICmpInst>(check.branch->getCondition());
    if (!compare || !lastIteration || !compare->getOperand(0)->getType()->isIntegerTy())
      return std::nullopt;
    CmpInst::Predicate passes = check.passesIf ? compare->getPredicate() : compare->getInversePredicate();
    const SCEV *left = evolution.getSCEV(compare->getOperand(0));
    const SCEV *right = evolution.getSCEV(compare->getOperand(1));
    if (evolution.isLoopInvariant(left, &loop)) {
      std::swap(left, right);
      passes = CmpInst::getSwappedPredicate(passes);
    }
    const auto *index = dyn_cast<SCEVAddRecExpr>(left);
    if (!index || index->getLoop() != &loop || !index->isAffine() ||
        !evolution.isLoopInvariant(right, &loop) || passes == CmpInst::ICMP_EQ ||
        index->getType()->getIntegerBitWidth() < lastIteration->getType()->getIntegerBitWidth())
      return std::nullopt;
    return SteppingTest{index, passes, right};
  }

  /// Leaves the loop with an empty preheader, and the copy unreached until there is a guard.
  void makeCheckedCopy() {
    formLCSSA(loop, dominators, &loops, &evolution);
    SmallVector<BasicBlock *> exits;
    loop.getUniqueExitBlocks(exits);
    BasicBlock *before = loop.getLoopPreheader();
    BasicBlock *preheader = SplitBlock(before, before->getTerminator(), &dominators, &loops);
    ValueToValueMapTy copies;
    SmallVector<BasicBlock *> blocks;
    Loop *copy =
        cloneLoopWithPreheader(preheader, before, &loop, copies, ".checked", &loops, &dominators, blocks);
    remapInstructionsInBlocks(blocks, copies);
    checkedEntry = cast<BasicBlock>(copies[preheader]);
    for (BasicBlock *exit : exits)
      for (PHINode &result : exit->phis()) {
        evolution.forgetLcssaPhiWithNewPredecessor(&loop, &result);
        for (unsigned way : seq(result.getNumIncomingValues())) {
          Value *copied = copies.lookup(result.getIncomingValue(way));
          result.addIncoming(copied ? copied : result.getIncomingValue(way),
                             cast<BasicBlock>(copies[result.getIncomingBlock(way)]));
        }
      }
    addStringMetadataToLoop(copy, "llvm.loop.disable_nonforced", 1);
    guard(ConstantInt::getTrue(before->getContext()));
    dominators.recalculate(*before->getParent());
  }

  void hoistFrom(BasicBlock &block, bool isReached) {
    for (Instruction &instruction : make_early_inc_range(block)) {
      if (isa<PHINode>(instruction) || instruction.isTerminator() ||
          !loop.hasLoopInvariantOperands(&instruction))
        continue;
      auto *load = dyn_cast<LoadInst>(&instruction);
      if (load ? isReached && takeAsUnchanged(*load)
               : !instruction.mayReadOrWriteMemory() && isSafeToSpeculativelyExecute(&instruction)) {
        instruction.moveBefore(loop.getLoopPreheader()->getTerminator()->getIterator());
        evolution.forgetBlockAndLoopDispositions(&instruction);
      }
    }
  }

  bool takeAsUnchanged(LoadInst &load) {
    if (!lastIteration || !overlaps.canGuard(load))
      return overlaps.isUnchanged(load);
    overlaps.assumeUnchanged(load);
    return true;
  }

  bool replaceByGuard(const Check &check) {
    IRBuilder<> build(loop.getLoopPreheader()->getTerminator());
    Value *condition = check.branch->getCondition();
    Value *passes = nullptr;
    if (isInvariant(check))
      passes = check.passesIf ? condition : build.CreateNot(condition);
    else if (auto test = steppingTest(check))
      passes = alwaysPasses(build, *test, check.branch->getParent());
    if (!passes)
      return false;
    guard(build.CreateFreeze(passes));
    check.branch->setCondition(build.getInt1(check.passesIf));
    return true;
  }

  /// An index that does not wrap around passes everywhere if it passes at both ends.
  Value *alwaysPasses(IRBuilder<> &build, const SteppingTest &test, BasicBlock *block) {
    const SCEV *steps = evolution.getNoopOrZeroExtend(lastIteration, test.index->getType());
    if (dominators.properlyDominates(countedExit, block))
      steps = evolution.getMinusSCEV(steps, evolution.getOne(steps->getType()));
    const SCEV *step = test.index->getStepRecurrence(evolution);
    bool descends = evolution.isKnownNegative(step);

    SCEVExpander expander(evolution, "guard", /*PreserveLCSSA=*/false);
    std::array parts = {test.index->getStart(), steps, descends ? evolution.getNegativeSCEV(step) : step,
                        test.bound};
    if (!all_of(parts,
                [&](const SCEV *part) { return expander.isSafeToExpandAt(part, &*build.GetInsertPoint()); }))
      return nullptr;
    auto expand = [&](const SCEV *part) {
      return expander.expandCodeFor(part, nullptr, build.GetInsertPoint());
    };
    auto [first, count, stride, bound] =
        std::array{expand(parts[0]), expand(parts[1]), expand(parts[2]), expand(parts[3])};

    Value *product = build.CreateBinaryIntrinsic(Intrinsic::umul_with_overflow, count, stride);
    Value *distance = build.CreateExtractValue(product, 0);
    Value *fits = build.CreateNot(build.CreateExtractValue(product, 1));
    if (test.passes == CmpInst::ICMP_NE)
      return build.CreateAnd(fits, build.CreateICmpULT(distance, descends ? build.CreateSub(first, bound)
                                                                          : build.CreateSub(bound, first)));
    Value *last = descends ? build.CreateSub(first, distance) : build.CreateAdd(first, distance);
    Value *low = descends ? last : first;
    Value *high = descends ? first : last;
    Value *isOrdered =
        CmpInst::isSigned(test.passes) ? build.CreateICmpSLE(low, high) : build.CreateICmpULE(low, high);
    bool boundsAbove = ICmpInst::isLT(test.passes) || ICmpInst::isLE(test.passes);
    return build.CreateAnd({fits, isOrdered, build.CreateICmp(test.passes, boundsAbove ? high : low, bound)});
  }

  void guard(Value *passes) {
    BasicBlock *block = loop.getLoopPreheader();
    BasicBlock *next = SplitBlock(block, block->getTerminator(), &dominators, &loops);
    BranchInst *branch = BranchInst::Create(next, checkedEntry, passes);
    branch->setMetadata(LLVMContext::MD_prof, MDBuilder(block->getContext()).createLikelyBranchWeights());
    ReplaceInstWithInst(block->getTerminator(), branch);
  }

  Loop &loop;
  LoopInfo &loops;
  DominatorTree &dominators;
  ScalarEvolution &evolution;
  LoopOverlaps overlaps;

  /// The blocks that every full iteration runs, in order.
  SmallVector<BasicBlock *> spine;
  /// The loop goes no further than this iteration, counted from 0, and `countedExit` in it. May be null.
  const SCEV *lastIteration = nullptr;
  BasicBlock *countedExit = nullptr;
  BasicBlock *checkedEntry = nullptr;
};

} // namespace

PreservedAnalyses HoistLoopChecks::run(Function &function, FunctionAnalysisManager &analyses) {
  unsigned changed = 0;
  for (Loop *loop : analyses.getResult<LoopAnalysis>(function).getLoopsInPreorder())
    if (loop->isInnermost() && changed < maxLoopsInFunction && Versioner(*loop, function, analyses).run())
      ++changed;
  return changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}

} // namespace lowgo::backend
