// What a program declares or needs, and only the linker finds to be defined nowhere.
#pragma once

#include "packages/Package.h"

#include "llvm/Support/Error.h"

namespace lowgo::driver {

constexpr llvm::StringLiteral missingMain = "function main is undeclared in the main package";

/// Puts lld's messages about undefined symbols in Go's terms, at the declarations. Others are passed on.
llvm::Error explainFailedLink(llvm::StringRef messages, llvm::ArrayRef<packages::Package *> linked);

} // namespace lowgo::driver
