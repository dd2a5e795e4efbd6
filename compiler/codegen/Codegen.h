// Codegen: translates walked IR to LLVM IR. It decides nothing.
#pragma once

#include "ir/Module.h"

#include <llvm/ADT/StringSet.h>

#include <functional>
#include <memory>

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace lowgo::codegen {

struct Options {
  /// The symbols of functions that are to have code of their own even if nothing calls them, or if every call
  /// is inlined. That changes what LLVM may assume of them, so a build keeps none.
  llvm::StringSet<> kept;
  bool writesDwarf = false;
  /// What tracebacks and DWARF call a source file.
  std::function<std::string(llvm::StringRef)> recordedName = &llvm::StringRef::str;
};

/// Each LLVM function is named by its ir::Function's symbol.
std::unique_ptr<llvm::Module> generateModule(const ir::Module &module, llvm::LLVMContext &context,
                                             const Options &options = {});

} // namespace lowgo::codegen
