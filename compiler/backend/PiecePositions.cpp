#include "backend/PiecePositions.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"

namespace lowgo::backend {
namespace {

using namespace llvm;

using KnownScopes = DenseMap<const MDNode *, MDNode *>;

/// Gives `holder` a copy of `original` as its own, since no two functions may share one.
DISubprogram &giveSubprogram(Function &holder, const DISubprogram &original, DINode::DIFlags flags) {
  DISubprogram *copy = MDNode::replaceWithDistinct(original.cloneWithFlags(original.getFlags() | flags));
  copy->replaceRetainedNodes({});
  holder.setSubprogram(copy);
  return *copy;
}

/// A debugger loses sight of the variables.
void changeLocations(Function &holder, function_ref<DebugLoc(const DebugLoc &)> change) {
  for (Instruction &instruction : instructions(holder)) {
    instruction.dropDbgRecords();
    if (const DebugLoc &place = instruction.getDebugLoc())
      instruction.setDebugLoc(change(place));
  }
}

void showAsFunction(Function &piece, const DISubprogram &original) {
  DISubprogram &own = giveSubprogram(piece, original, DINode::FlagZero);
  KnownScopes known;
  changeLocations(piece, [&](const DebugLoc &place) {
    return DebugLoc::replaceInlinedAtSubprogram(place, own, piece.getContext(), known);
  });
}

/// The code that it has so far then counts as inlined into it.
void showAsWrapper(Function &function) {
  LLVMContext &context = function.getContext();
  DISubprogram &wrapper = giveSubprogram(function, *function.getSubprogram(), DINode::FlagArtificial);
  DILocation *call = DILocation::getDistinct(context, wrapper.getLine(), 0, &wrapper);
  KnownScopes known;
  changeLocations(function, [&](const DebugLoc &place) {
    return DILocation::get(context, place.getLine(), place.getCol(), place.getScope(),
                           DebugLoc::appendInlinedAt(place, call, context, known));
  });
}

} // namespace

void showAsOneFrame(Function &function, ArrayRef<Function *> pieces) {
  for (Function *piece : pieces)
    showAsFunction(*piece, *function.getSubprogram());
  showAsWrapper(function);
}

} // namespace lowgo::backend
