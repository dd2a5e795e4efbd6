// What the backend's files share about the target.
#pragma once

#include "llvm/Analysis/TargetLibraryInfo.h"

namespace lowgo::backend {

/// Functions with this attribute check the stack limit on entry, and may be preempted.
constexpr llvm::StringLiteral checkedAttribute = "split-stack";

/// The few C routines that executables contain, so that LLVM invents calls to no others.
llvm::TargetLibraryInfoImpl availableRoutines(const llvm::Triple &triple);

} // namespace lowgo::backend
