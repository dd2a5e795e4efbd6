// How the addresses in a function are computed from the pointers that it was given.
//
//   root    An argument, a load or the result of a call. By Go's rules it points into its object.
//   step    An offset or a cast of one address. LLVM is free to make one that lies outside the object.
//   merge   A phi, a select, or an operation that moves addresses into or out of a vector or struct.
//   anchor  What is left of an address once its steps are taken off: a root or a merge.
//
// Integers count as addresses where they come from a pointer, and their arithmetic as steps where it leads
// back to one, as in unsafe.Pointer(uintptr(p) + n).
#pragma once

#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/Instructions.h"

namespace lowgo::backend {

class Derivations {
public:
  /// The function must have no unreachable blocks.
  explicit Derivations(llvm::Function &function);

  /// The address of which `value` is a step, or null.
  [[nodiscard]] llvm::Value *stepBack(llvm::Value *value) const;
  [[nodiscard]] llvm::Value *anchorOf(llvm::Value *value) const;
  /// Whether an offset has gone into it, so that it may lie outside its object.
  [[nodiscard]] bool isDerived(const llvm::Value *value) const { return derived.contains(value); }

  /// The operands that `value` chooses among or puts together. Empty unless it is a merge.
  static llvm::MutableArrayRef<llvm::Use> mergedBy(llvm::Value *value);
  /// Whether `anchor` leads only to what the collector never frees: a global or a slot of the frame.
  static bool isPermanent(const llvm::Value *anchor) {
    return llvm::isa<llvm::Constant, llvm::AllocaInst>(anchor);
  }

private:
  using Values = llvm::DenseSet<const llvm::Value *>;

  void findIntegerAddresses(llvm::Function &function);
  [[nodiscard]] llvm::Value *addressAmong(const llvm::BinaryOperator &arithmetic) const;

  Values integerAddresses;
  Values derived;
};

} // namespace lowgo::backend
