// A package's LLVM IR, assembly and object file. Builds get their code here too, so what is shown is what
// runs.
#pragma once

#include "backend/Backend.h"
#include "codegen/Codegen.h"

#include <llvm/ADT/StringSet.h>

namespace llvm {
class LLVMContext;
} // namespace llvm

namespace lowgo::inspect {

struct CodeOptions {
  codegen::Options codegen;
  backend::Options backend;
  llvm::MemoryBufferRef fastPaths;
  bool namesValues = true; ///< Only a reader needs that, and it takes time.
};

class Generated {
public:
  /// `module` has been walked.
  Generated(const ir::Module &module, const CodeOptions &options);
  ~Generated();

  void optimize(backend::Pass last = backend::lastPass);
  /// Leaves only the code of the functions `symbols`, and returns those of them that have any.
  llvm::StringSet<> keepOnly(const llvm::StringSet<> &symbols);
  /// One of these two comes last, since they spoil the code.
  std::string compile();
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

constexpr llvm::StringLiteral apartNote =
    "A build inlines or drops what follows. It is compiled apart to be shown.";

/// Gives `show` the functions `symbols` as a build has them after the pass `last`, if any. Those of which a
/// build keeps no code follow in a second call, with `isApart`.
void generateFunctions(const ir::Module &module, const CodeOptions &options, const llvm::StringSet<> &symbols,
                       std::optional<backend::Pass> last,
                       llvm::function_ref<void(Generated &, bool isApart)> show);

} // namespace lowgo::inspect
