// The expression of a //go:build line, which both selects a file and sets its language version.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/StringRef.h>

#include <optional>

namespace lowgo::syntax {

/// What it takes for a tag to hold or, if `isNegated`, not to hold.
using TagCost = llvm::function_ref<unsigned(llvm::StringRef tag, bool isNegated)>;

/// What it takes for the expression to hold: the cheapest side of an `||`, and the dearest of an `&&`.
/// Nothing if it is malformed.
std::optional<unsigned> costOfConstraint(llvm::StringRef expression, TagCost costOf);

} // namespace lowgo::syntax
