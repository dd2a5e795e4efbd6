// The defaults of GODEBUG, which `godebug` lines and //go:debug directives set as name=value.
#pragma once

#include "packages/Distribution.h"

#include "llvm/ADT/ArrayRef.h"

namespace lowgo::packages {

/// Fails unless the distribution's library has such a setting.
llvm::Error checkDebugSetting(const Distribution &distribution, llvm::StringRef setting);

/// The value for GODEBUG. Later settings override earlier ones, and `default=go1.N` stands for all that keep
/// the library as it was in that version.
std::string combineDebugSettings(const Distribution &distribution, llvm::ArrayRef<std::string> settings);

} // namespace lowgo::packages
