// Rewrites one function's expressions from the leaves up, choosing the rewrite for each operation.
// It makes new nodes, because an expression may have several parents.
#pragma once

#include "walk/Rewrites.h"

#include <llvm/ADT/SmallPtrSet.h>

namespace lowgo::walk {

class ExprWalker {
public:
  explicit ExprWalker(Builder &build) : build(build) {}

  /// From now on `variable` stands for `place`: its cell on the heap, or its part of the closure.
  void relocate(const ir::Variable *variable, Expr *place) { homes[variable] = place; }
  [[nodiscard]] Expr *homeOf(const ir::Variable *variable) const { return homes.lookup(variable); }

  /// Null stays null.
  Expr *walk(Expr *expr);
  /// The results of a statement's value, or one call that gives them all. Empty if nothing is left to do.
  Values walkResults(Expr &expr, bool areUsed);
  /// The same operation on walked operands.
  Expr &withWalkedOperands(const Expr &expr);

private:
  Expr *walkOperand(const Expr &parent, Expr *operand);
  Expr *rewrite(Expr &expr);
  Expr *rewriteOperator(Expr &expr);
  Expr *bufferFlagFor(const Expr &append);

  Builder &build;
  llvm::DenseMap<const ir::Variable *, Expr *> homes;
  llvm::SmallPtrSet<const ir::Variable *, 4> buffered;
};

} // namespace lowgo::walk
