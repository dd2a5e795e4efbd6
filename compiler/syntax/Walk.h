// Traversal of the syntax tree.
#pragma once

#include "syntax/Tree.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace lowgo::syntax {

/// Calls `visit` on each direct child of `node` that is not null, in source order.
void forEachChild(const Node &node, llvm::function_ref<void(const Node &)> visit);

/// Calls `visit` on `node` and, wherever it returns true, on the children in turn.
void walk(const Node &node, llvm::function_ref<bool(const Node &)> visit);

/// The position of the node's first token.
Pos startOf(const Node &node);

} // namespace lowgo::syntax
