// Syntax trees as text.
#pragma once

#include "diagnostics/Wording.h"
#include "syntax/Tree.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <string>

namespace llvm {
class raw_ostream;
} // namespace llvm

namespace lowgo::syntax {

/// The expression as Go on one line, with function bodies and literals' elements shortened to "…".
std::string toText(const Expr &expr);
inline std::string describe(const Expr &expr, const diagnostics::Wording & /*wording*/) {
  return toText(expr);
}

/// Prints an indented tree. A `function` that is not empty, such as `f` or `T.m`, selects only the functions
/// of that name. `annotate` may add to each node's line. Returns whether anything was selected.
bool dumpTree(llvm::raw_ostream &out, const File &file, llvm::StringRef function = {},
              llvm::function_ref<void(const Node &)> annotate = {});

} // namespace lowgo::syntax
