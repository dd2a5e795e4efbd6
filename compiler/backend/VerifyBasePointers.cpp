// The check of BasePointers.h. At each safe point, every root that a needed address may come from must also
// be a root of some value that is kept there, and that has no offset in it.
#include "backend/BasePointers.h"

#include "backend/Crossings.h"
#include "backend/Uses.h"

#include "llvm/ADT/SetOperations.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

#include <map>

namespace lowgo::backend {
namespace {

using namespace llvm;

using Roots = SmallPtrSet<Value *, 4>;

class Verifier {
public:
  explicit Verifier(Function &function) : function(function), derivations(function) {}

  Error run() {
    findKeptRoots();
    std::string fault;
    Crossings(function).walkBackFromAddresses(derivations, [&](Value *anchor, Instruction &resume) {
      if (fault.empty() && !set_is_subset(rootsOf(anchor), keptRoots[&resume]))
        raw_string_ostream(fault) << "in " << function.getName() << ", an address that comes from\n"
                                  << *anchor << "\ncrosses a safe point without its base, before\n"
                                  << resume;
      return true;
    });
    return fault.empty() ? Error::success() : createStringError(fault);
  }

private:
  void findKeptRoots() {
    using namespace PatternMatch;
    SmallVector<std::pair<Value *, Instruction *>> pending;
    for (Instruction &instruction : instructions(function))
      if (Value *kept = nullptr; match(&instruction, m_Intrinsic<Intrinsic::fake_use>(m_Value(kept))))
        if (!derivations.isDerived(kept))
          pending.emplace_back(kept, &instruction);
    Crossings crossings(function);
    const auto note = [&](Value *value, Instruction &resume) {
      keptRoots[&resume].insert_range(rootsOf(value));
      return true;
    };
    // What a kept value is made from is live until it is made.
    for (SmallPtrSet<Value *, 8> opened; !pending.empty();) {
      const auto [kept, use] = pending.pop_back_val();
      Value *anchor = derivations.anchorOf(kept);
      if (!Derivations::isPermanent(anchor) && crossings.walkBack(anchor, *use, note) &&
          opened.insert(anchor).second)
        for (const Use &merged : Derivations::mergedBy(anchor))
          pending.emplace_back(merged, placeOf(merged));
    }
  }

  const Roots &rootsOf(Value *value) {
    const auto [entry, isNew] = roots.try_emplace(value);
    SmallPtrSet<Value *, 8> seen;
    for (SmallVector<Value *> pending(isNew ? 1 : 0, value); !pending.empty();) {
      Value *anchor = derivations.anchorOf(pending.pop_back_val());
      if (Derivations::isPermanent(anchor) || !seen.insert(anchor).second)
        continue;
      append_range(pending, Derivations::mergedBy(anchor));
      if (Derivations::mergedBy(anchor).empty() && !anchor->getType()->isIntOrIntVectorTy())
        entry->second.insert(anchor);
    }
    return entry->second;
  }

  Function &function;
  const Derivations derivations;
  std::map<Value *, Roots> roots;
  DenseMap<const Instruction *, Roots> keptRoots; ///< By the instruction that follows the safe point.
};

} // namespace

Error verifyBasePointers(Function &function) {
  EliminateUnreachableBlocks(function);
  return Verifier(function).run();
}

} // namespace lowgo::backend
