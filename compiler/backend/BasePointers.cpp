#include "backend/BasePointers.h"

#include "backend/Calls.h"
#include "backend/Crossings.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/StackProtector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Pass.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

namespace lowgo::backend {
namespace {

using namespace llvm;

class Bases {
public:
  explicit Bases(const Derivations &derivations) : derivations(derivations) {}

  /// Computes `value` again without its offsets. The result has the same type.
  Value *of(Value *value) {
    if (!derivations.isDerived(value))
      return value;
    if (Value *known = bases.lookup(value))
      return known;
    auto &original = cast<Instruction>(*value);
    Value *earlier = derivations.stepBack(value);
    if (!earlier)
      return ofMerge(original);
    Value *base = of(earlier);
    // A cycle may have led back here.
    auto [entry, isNew] = bases.try_emplace(value, base);
    if (isNew && base->getType() != value->getType())
      entry->second = convertLike(original, base);
    return entry->second;
  }

  /// A pointer that steps through a loop has one base, which needs no phi.
  void removeTrivialPhis() {
    for (bool hasChanged = true; std::exchange(hasChanged, false);)
      for (PHINode *&phi : phis)
        if (Value *only = phi ? phi->hasConstantValue() : nullptr) {
          phi->replaceAllUsesWith(only);
          std::exchange(phi, nullptr)->eraseFromParent();
          hasChanged = true;
        }
  }

private:
  Value *ofMerge(Instruction &merge) {
    Instruction *copy = merge.clone();
    copy->insertAfter(merge.getIterator());
    bases[&merge] = copy;
    if (auto *phi = dyn_cast<PHINode>(copy))
      phis.push_back(phi);
    for (Use &operand : Derivations::mergedBy(copy))
      operand.set(of(operand));
    return copy;
  }

  static Value *convertLike(Instruction &step, Value *base) {
    IRBuilder<> build(&step);
    if (isa<GetElementPtrInst>(step))
      return build.CreateVectorSplat(cast<VectorType>(step.getType())->getElementCount(), base);
    return build.CreateCast(cast<CastInst>(step).getOpcode(), base, step.getType());
  }

  const Derivations &derivations;
  DenseMap<Value *, Value *> bases;
  SmallVector<PHINode *> phis;
};

void keep(Value *base, IRBuilder<> &build) {
  const auto *type = dyn_cast<StructType>(base->getType());
  if (!type) {
    build.CreateIntrinsic(Intrinsic::fake_use, {}, {base});
    return;
  }
  // The code generator would keep only the first member.
  for (const unsigned index : seq(type->getNumElements()))
    keep(build.CreateExtractValue(base, index), build);
}

bool isKeptAt(const Value *base, const Instruction &resume) {
  using namespace PatternMatch;
  Value *kept = nullptr;
  for (const Instruction *next = &resume; match(next, m_Intrinsic<Intrinsic::fake_use>(m_Value(kept)));
       next = next->getNextNode())
    if (kept == base)
      return true;
  return false;
}

class BasePointerPass final : public FunctionPass {
public:
  BasePointerPass() : FunctionPass(identity) {}

  StringRef getPassName() const override { return "Keep base pointers"; }

  void getAnalysisUsage(AnalysisUsage &usage) const override { usage.addPreserved<StackProtector>(); }

  bool runOnFunction(Function &function) override {
    keepBasePointers(function);
    return true;
  }

private:
  /// LLVM tells passes apart by the address of this.
  static inline char identity = 0;
};

} // namespace

FunctionPass *createBasePointerPass() { return new BasePointerPass; }

void keepBasePointers(Function &function) {
  if (none_of(instructions(function), isRealCall))
    return;
  EliminateUnreachableBlocks(function);
  const Derivations derivations(function);
  SetVector<std::pair<Value *, Instruction *>> places;
  Crossings(function).walkBackFromAddresses(derivations, [&](Value *anchor, Instruction &resume) {
    places.insert({anchor, &resume});
    return false; // What is live here is live at every safe point on the way here.
  });
  Bases bases(derivations);
  for (const auto &[anchor, resume] : places) {
    IRBuilder<> build(resume);
    if (Value *base = bases.of(anchor); !isKeptAt(base, *resume))
      keep(base, build);
  }
  bases.removeTrivialPhis();
}

} // namespace lowgo::backend
