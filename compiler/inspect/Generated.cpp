#include "inspect/Generated.h"

#include "backend/Pieces.h"
#include "codegen/Codegen.h"

#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>

namespace lowgo::inspect {

Generated::Generated(const ir::Module &module, const CodeOptions &options)
    : context(std::make_unique<llvm::LLVMContext>()),
      code(codegen::generateModule(module, *context,
                                   {.keepAll = true, .writesDwarf = options.backend.forDebugger})),
      backend(options.backend), fastPaths(options.fastPaths) {}

Generated::~Generated() = default;

/// Malformed code can still be printed as it was generated, to find the fault.
void Generated::optimize(backend::Pass last) {
  if (llvm::verifyModule(*code, &llvm::errs()))
    llvm::reportFatalInternalError("malformed code for package " + code->getName());
  backend.optimize(*code, fastPaths, last);
}

bool Generated::keepOnly(const llvm::StringSet<> &symbols) {
  for (llvm::GlobalAlias &alias : llvm::make_early_inc_range(code->aliases())) {
    alias.replaceAllUsesWith(alias.getAliasee());
    alias.eraseFromParent();
  }
  for (llvm::GlobalVariable &variable : llvm::make_early_inc_range(code->globals())) {
    variable.setInitializer(nullptr);
    variable.setComdat(nullptr);
    if (variable.hasAppendingLinkage())
      variable.eraseFromParent();
    else
      variable.setLinkage(llvm::GlobalValue::ExternalLinkage);
  }
  for (llvm::Function &function : *code)
    if (!symbols.contains(function.getName().split(backend::pieceMark).first)) {
      function.deleteBody();
      function.setComdat(nullptr);
    }
  return !code->getFunctionDefs().empty();
}

std::string Generated::assemble(llvm::function_ref<void(llvm::AsmPrinter &)> addHandlers) {
  return backend.emit(*code, backend::Format::Assembly, nullptr, addHandlers);
}

void Generated::printModule(llvm::raw_ostream &out) const { out << *code; }

void Generated::printFunctions(llvm::raw_ostream &out) const {
  for (const llvm::Function &function : code->getFunctionDefs())
    out << function << "\n";
}

} // namespace lowgo::inspect
