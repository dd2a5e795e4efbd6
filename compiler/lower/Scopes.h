// Where in the source a local variable can be named, which only debuggers need to know.
#pragma once

#include "ir/Nodes.h"
#include "syntax/Stmt.h"
#include "types/Object.h"

namespace lowgo::lower {

/// Whether the variables declared in the statement end with it.
bool opensScope(const syntax::Stmt &stmt);

/// `enclosing` is the innermost statement around the declaration that opens a scope, or null.
ir::Scope scopeOf(const types::Var &variable, const syntax::Stmt *enclosing, const ir::Function &function);

} // namespace lowgo::lower
