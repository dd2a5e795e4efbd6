// Fast paths are the runtime's external always_inline functions. They reach Go code as bitcode.
#pragma once

#include "llvm/Support/MemoryBufferRef.h"

#include <memory>
#include <vector>

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace lowgo::backend {

/// Copies the fast paths into a module of their own, and exports from `runtime` all that they refer to.
std::unique_ptr<llvm::Module> extractFastPaths(llvm::Module &runtime);

/// Inlines calls to fast paths, but for those in cold code. Returns the functions that changed.
std::vector<llvm::Function *> inlineFastPaths(llvm::Module &module, llvm::MemoryBufferRef bitcode);

} // namespace lowgo::backend
