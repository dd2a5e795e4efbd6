// A package's LLVM IR and assembly, made to be read: every function survives optimisation under its name.
#pragma once

#include "backend/Backend.h"
#include "ir/Module.h"

#include <llvm/ADT/StringSet.h>

namespace llvm {
class LLVMContext;
} // namespace llvm

namespace lowgo::inspect {

struct CodeOptions {
  backend::Options backend;
  llvm::MemoryBufferRef fastPaths;
};

class Generated {
public:
  /// `module` has been walked.
  Generated(const ir::Module &module, const CodeOptions &options);
  ~Generated();

  void optimize(backend::Pass last = backend::lastPass);
  /// Leaves only the code of the functions `symbols`, and returns whether any is left.
  bool keepOnly(const llvm::StringSet<> &symbols);
  /// Comes last, since it spoils the code.
  std::string assemble(llvm::function_ref<void(llvm::AsmPrinter &)> addHandlers = {});

  void printModule(llvm::raw_ostream &out) const;
  void printFunctions(llvm::raw_ostream &out) const;

  [[nodiscard]] const llvm::Module &llvmModule() const { return *code; }

private:
  std::unique_ptr<llvm::LLVMContext> context;
  std::unique_ptr<llvm::Module> code;
  backend::Backend backend;
  llvm::MemoryBufferRef fastPaths;
};

} // namespace lowgo::inspect
