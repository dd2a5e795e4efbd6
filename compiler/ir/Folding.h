// Which variables the printer leaves out, so that `t1 := f(); if t1 {` reads as `if f() {`.
#pragma once

#include "ir/Module.h"

namespace lowgo::ir {

/// The value to print wherever each such variable is used.
using FoldedValues = llvm::DenseMap<const Variable *, const Expr *>;

/// Folds only variables that the compiler added: those that are another name for a value that never changes,
/// and those that only the next statement reads, if Go would evaluate the result in the same order.
FoldedValues findFoldedValues(const Function &function);

} // namespace lowgo::ir
