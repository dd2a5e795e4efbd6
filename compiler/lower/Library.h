// The functions of Go's library that lowering knows by name. See also Intrinsics.h.
#pragma once

#include "ir/Module.h"
#include "syntax/Tree.h"
#include "types/Members.h"

namespace lowgo::lower::library {

/// Ends the process without running deferred calls.
constexpr llvm::StringLiteral exit = "os.Exit";
/// Gives its caller's closure.
constexpr llvm::StringLiteral closurePointer = "internal/runtime/sys.GetClosurePtr";

/// Sets what gc knows of a few functions without any directive.
void applyKnownTraits(ir::Function &function);
/// Whether a selection of `method` in `user` may ask reflect for the methods of some type.
bool asksForMethods(const types::Package &user, const types::Member &method);
/// Whether the loop is `for b.Loop()`, in a benchmark.
bool isBenchmarkLoop(const syntax::ForStmt &loop);

} // namespace lowgo::lower::library
