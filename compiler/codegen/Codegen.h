// Codegen: translates walked IR to LLVM IR. It decides nothing.
#pragma once

#include "ir/Module.h"

#include <functional>
#include <memory>

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace lowgo::codegen {

struct Options {
  /// Private and shared functions that nothing uses are generated too, and those with a body here are never
  /// internal, so that they can be shown after optimisation.
  bool keepAll = false;
  bool writesDwarf = false;
  /// What tracebacks and DWARF call a source file.
  std::function<std::string(llvm::StringRef)> recordedName = &llvm::StringRef::str;
};

/// Each LLVM function is named by its ir::Function's symbol.
std::unique_ptr<llvm::Module> generateModule(const ir::Module &module, llvm::LLVMContext &context,
                                             const Options &options = {});

} // namespace lowgo::codegen
