// Source positions as LLVM's debug locations, from which the backend makes the tables behind tracebacks.
#pragma once

#include "ir/Module.h"

#include <llvm/IR/DIBuilder.h>

namespace lowgo::codegen {

class DebugInfo {
public:
  DebugInfo(llvm::Module &module, const source::FileSet &files);

  llvm::DISubprogram *subprogramOf(const ir::Function &function);
  llvm::DILocation *locate(const ir::Function &function, ir::Position position);
  void finish() { builder.finalize(); }

private:
  llvm::DIFile *fileNamed(llvm::StringRef name);

  const source::FileSet &files;
  llvm::DIBuilder builder;
  llvm::StringMap<llvm::DIFile *> knownFiles;
  llvm::DenseMap<const ir::Function *, llvm::DISubprogram *> subprograms;
  llvm::DenseMap<const ir::InlinedCall *, llvm::DILocation *> callSites;
};

} // namespace lowgo::codegen
