// Source positions as LLVM's debug locations, from which the backend makes the tables behind tracebacks.
// With -g they become DWARF too, and variables are described.
#pragma once

#include "codegen/Codegen.h"
#include "codegen/DebugTypes.h"
#include "ir/Module.h"

#include <llvm/IR/Instructions.h>

namespace lowgo::codegen {

class DebugInfo {
public:
  DebugInfo(llvm::Module &module, const source::FileSet &files, const Options &options);

  llvm::DISubprogram *subprogramOf(const ir::Function &function);
  llvm::DILocation *locate(const ir::Function &function, ir::Position position);

  /// Whether a debugger is to see the variable, which then needs a stack slot.
  [[nodiscard]] bool shows(const ir::Function &function, const ir::Variable &variable) const;
  /// Call this in the order of declarations. That many pointers lead from `slot` to the variable.
  void describeLocal(const ir::Function &function, const ir::Variable &variable, llvm::AllocaInst &slot,
                     unsigned indirections);
  void describeGlobal(const ir::Variable &variable, llvm::GlobalVariable &global);
  void finish() { builder.finalize(); }

private:
  /// The part of a function in which one local variable can be seen.
  struct Scope {
    const ir::Variable *variable;
    unsigned line; ///< Of the declaration.
    llvm::DILocalScope *block;
  };

  llvm::DIFile *fileNamed(llvm::StringRef name);
  llvm::DISubroutineType *signatureOf(const ir::Function &function);
  llvm::DILocalScope *scopeAt(const ir::Function &function, source::Pos pos, unsigned line);
  llvm::DILocalScope *openScope(const ir::Function &function, const ir::Variable &variable);

  const source::FileSet &files;
  const bool writesDwarf;
  const std::function<std::string(llvm::StringRef)> recordedName;
  llvm::DIBuilder builder;
  DebugTypes types;
  llvm::DICompileUnit *unit;
  llvm::StringMap<llvm::DIFile *> knownFiles;
  llvm::DenseMap<const ir::Function *, llvm::DISubprogram *> subprograms;
  llvm::DenseMap<const ir::InlinedCall *, llvm::DILocation *> callSites;
  llvm::DenseSet<const ir::Variable *> describedLocals;
  llvm::DenseMap<const ir::Function *, std::vector<Scope>> openScopes; ///< Each lies within the one before.
};

} // namespace lowgo::codegen
