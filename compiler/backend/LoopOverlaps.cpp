#include "backend/LoopOverlaps.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"

#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

namespace lowgo::backend {
namespace {

using namespace llvm;

/// Each pair costs about five instructions in front of the loop.
constexpr size_t maxPairs = 16;

/// Codegen gives only lengths a range.
bool isPartOfHeader(const LoadInst &load) {
  return load.getType()->isPointerTy() || load.hasMetadata(LLVMContext::MD_range);
}

} // namespace

LoopOverlaps::LoopOverlaps(const Loop &loop, ScalarEvolution &evolution, AAResults &aliases)
    : loop(loop), evolution(evolution), aliases(aliases) {
  for (BasicBlock *block : loop.blocks())
    for (Instruction &instruction : *block)
      if (instruction.mayWriteToMemory())
        writers.push_back(&instruction);
}

SmallVector<Instruction *> LoopOverlaps::writersOver(const LoadInst &load) const {
  return filter_to_vector<6>(writers, [&](const Instruction *writer) {
    return isModSet(aliases.getModRefInfo(writer, MemoryLocation::get(&load)));
  });
}

bool LoopOverlaps::isUnchanged(const LoadInst &load) const {
  return load.isSimple() && writersOver(load).empty();
}

bool LoopOverlaps::couldLeaveLoop(const Value *value) const {
  if (loop.isLoopInvariant(value))
    return true;
  if (const auto *load = dyn_cast<LoadInst>(value))
    return isPartOfHeader(*load) && couldLeaveLoop(load->getPointerOperand());
  const auto *offset = dyn_cast<GetElementPtrInst>(value);
  return offset && couldLeaveLoop(offset->getPointerOperand()) &&
         all_of(offset->indices(), [&](const Value *index) { return loop.isLoopInvariant(index); });
}

std::optional<LoopOverlaps::Walk> LoopOverlaps::walkOf(Instruction &writer) const {
  auto *store = dyn_cast<StoreInst>(&writer);
  if (!store || !store->isSimple())
    return std::nullopt;
  const SCEV *address = evolution.getSCEV(store->getPointerOperand());
  const auto *base = dyn_cast<SCEVUnknown>(evolution.getPointerBase(address));
  if (!base || !couldLeaveLoop(base->getValue()))
    return std::nullopt;
  Type *type = store->getValueOperand()->getType();
  const SCEV *offset = evolution.removePointerBase(address);
  if (evolution.isLoopInvariant(offset, &loop))
    return Walk{type, base->getValue(), offset, evolution.getZero(offset->getType())};
  const auto *steps = dyn_cast<SCEVAddRecExpr>(offset);
  if (!steps || steps->getLoop() != &loop || !steps->isAffine())
    return std::nullopt;
  return Walk{type, base->getValue(), steps->getStart(), steps->getStepRecurrence(evolution)};
}

/// A store of the load's own type to one place is as likely as not meant to change it, as in `s.n++`.
bool LoopOverlaps::canGuard(const LoadInst &load) const {
  if (!load.isSimple() || !isPartOfHeader(load))
    return false;
  const SmallVector<Instruction *> over = writersOver(load);
  const auto isTestable = [&](Instruction *writer) {
    const std::optional<Walk> walk = walkOf(*writer);
    return walk && (!walk->step->isZero() || walk->type != load.getType());
  };
  return !over.empty() && assumedApart.size() + over.size() <= maxPairs && all_of(over, isTestable);
}

void LoopOverlaps::assumeUnchanged(LoadInst &load) {
  for (Instruction *writer : writersOver(load))
    if (const std::optional<Walk> walk = walkOf(*writer))
      assumedApart.emplace_back(&load, *walk);
}

/// False if the walk's base has not left the loop after all.
Value *LoopOverlaps::areApart(IRBuilder<> &build, LoadInst &load, const Walk &walk,
                              const SCEV *lastIteration) const {
  Type *word = build.getInt64Ty();
  const bool descends = evolution.isKnownNegative(walk.step);
  const std::array parts = {walk.start, descends ? evolution.getNegativeSCEV(walk.step) : walk.step,
                            lastIteration};
  SCEVExpander expander(evolution, "overlap", /*PreserveLCSSA=*/false);
  const auto canExpand = [&](const SCEV *part) {
    return expander.isSafeToExpandAt(part, &*build.GetInsertPoint());
  };
  if (!loop.isLoopInvariant(walk.base) || !all_of(parts, canExpand))
    return build.getFalse();
  const auto expand = [&](const SCEV *part) {
    return expander.expandCodeFor(part, nullptr, build.GetInsertPoint());
  };
  const auto [first, stride, count] = std::array{expand(parts[0]), expand(parts[1]), expand(parts[2])};

  Value *product =
      build.CreateBinaryIntrinsic(Intrinsic::umul_with_overflow, stride, build.CreateZExt(count, word));
  Value *distance = build.CreateExtractValue(product, 0);
  Value *lowest = build.CreateAdd(build.CreatePtrToInt(walk.base, word), first);
  if (descends)
    lowest = build.CreateSub(lowest, distance);
  // They overlap if the load's last byte lies less than `reach` past the lowest store.
  const DataLayout &layout = load.getDataLayout();
  const std::uint64_t lastByte = layout.getTypeStoreSize(load.getType()) - 1;
  Value *reach = build.CreateBinaryIntrinsic(Intrinsic::uadd_sat, distance,
                                             build.getInt64(layout.getTypeStoreSize(walk.type) + lastByte));
  Value *loadEnd =
      build.CreateAdd(build.CreatePtrToInt(load.getPointerOperand(), word), build.getInt64(lastByte));
  Value *isBeyond = build.CreateICmpUGE(build.CreateSub(loadEnd, lowest), reach);
  return build.CreateAnd(build.CreateNot(build.CreateExtractValue(product, 1)), isBeyond);
}

Value *LoopOverlaps::testAssumptions(IRBuilder<> &build, const SCEV *lastIteration) const {
  const auto tests = map_to_vector(
      assumedApart, [&](auto pair) { return areApart(build, *pair.first, pair.second, lastIteration); });
  return tests.empty() ? nullptr : build.CreateAnd(tests);
}

} // namespace lowgo::backend
