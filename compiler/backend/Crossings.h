// Where a value must outlast a safe point: the places just after a call, from which a use of it can be
// reached.
#pragma once

#include "backend/Derivations.h"

namespace lowgo::backend {

class Crossings {
public:
  /// `value` is needed at `resume`, which is the first instruction after a safe point. Returns whether to go
  /// on to the safe points before that one.
  using Visitor = llvm::function_ref<bool(llvm::Value *value, llvm::Instruction &resume)>;

  /// The function must not change while this is in use.
  explicit Crossings(llvm::Function &function);

  /// Walks back from `use` towards the definition of `value`, and returns whether it got there. It leaves out
  /// the blocks that an earlier walk for `value` has been through.
  bool walkBack(llvm::Value *value, llvm::Instruction &use, Visitor visit);

  /// Walks back from each use of an address that LLVM could hold in a form that lies outside its object. The
  /// visitor gets the anchor, and before a merge the anchors of what is merged.
  void walkBackFromAddresses(const Derivations &derivations, Visitor visit);

private:
  enum class Outcome : std::uint8_t { Stopped, Defined, LeftBlock };

  Outcome walkBackInBlock(llvm::Value *value, llvm::Instruction &from, Visitor visit);

  llvm::Function &function;
  llvm::DenseMap<const llvm::BasicBlock *, llvm::SmallVector<llvm::Instruction *>> resumes;
  llvm::DenseSet<std::pair<const llvm::Value *, const llvm::BasicBlock *>> walked;
};

} // namespace lowgo::backend
