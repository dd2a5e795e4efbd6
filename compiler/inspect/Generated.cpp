#include "inspect/Generated.h"

#include "backend/Pieces.h"

#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>

namespace lowgo::inspect {

Generated::Generated(const ir::Module &module, const CodeOptions &options)
    : context(std::make_unique<llvm::LLVMContext>()), backend(options.backend), fastPaths(options.fastPaths) {
  context->setDiscardValueNames(!options.namesValues);
  code = codegen::generateModule(module, *context, options.codegen);
}

Generated::~Generated() = default;

/// Malformed code can still be printed as it was generated, to find the fault.
void Generated::optimize(backend::Pass last) {
  if (llvm::verifyModule(*code, &llvm::errs())) {
    const auto broken =
        llvm::find_if(*code, [](const llvm::Function &function) { return llvm::verifyFunction(function); });
    llvm::reportFatalInternalError("malformed code for " +
                                   (broken != code->end() ? broken->getName() : code->getName()));
  }
  backend.optimize(*code, fastPaths, last);
}

llvm::StringSet<> Generated::keepOnly(const llvm::StringSet<> &symbols) {
  for (llvm::GlobalAlias &alias : llvm::make_early_inc_range(code->aliases())) {
    alias.replaceAllUsesWith(alias.getAliasee());
    alias.eraseFromParent();
  }
  for (llvm::GlobalVariable &variable : llvm::make_early_inc_range(code->globals())) {
    variable.setComdat(nullptr);
    if (variable.hasAppendingLinkage())
      variable.eraseFromParent();
    else if (variable
                 .hasInitializer()) // It is not printed, but the code generator can still read a constant.
      variable.setLinkage(llvm::GlobalValue::AvailableExternallyLinkage);
  }
  llvm::StringSet<> found;
  for (llvm::Function &function : llvm::make_early_inc_range(code->getFunctionDefs())) {
    if (const llvm::StringRef symbol = function.getName().split(backend::pieceMark).first;
        symbols.contains(symbol)) {
      found.insert(symbol);
    } else {
      function.deleteBody();
      function.setComdat(nullptr);
    }
  }
  return found;
}

std::string Generated::compile() { return backend.emit(*code, backend::Format::Object); }

std::string Generated::assemble(llvm::function_ref<void(llvm::AsmPrinter &)> addHandlers) {
  return backend.emit(*code, backend::Format::Assembly, nullptr, addHandlers);
}

void Generated::printModule(llvm::raw_ostream &out) const { out << *code; }

void Generated::printFunctions(llvm::raw_ostream &out) const {
  for (const llvm::Function &function : code->getFunctionDefs())
    out << function << "\n";
}

void generateFunctions(const ir::Module &module, const CodeOptions &options, const llvm::StringSet<> &symbols,
                       std::optional<backend::Pass> last,
                       llvm::function_ref<void(Generated &, bool isApart)> show) {
  CodeOptions own = options;
  llvm::StringSet<> wanted = symbols;
  for (const bool isApart : {false, true}) {
    if (wanted.empty())
      return;
    Generated generated(module, own);
    if (last)
      generated.optimize(*last);
    const llvm::StringSet<> found = generated.keepOnly(wanted);
    if (!found.empty())
      show(generated, isApart);
    for (const llvm::StringRef symbol : found.keys())
      wanted.erase(symbol);
    own.codegen.kept = wanted;
  }
}

} // namespace lowgo::inspect
