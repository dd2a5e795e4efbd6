#include "driver/Generate.h"

#include "backend/Backend.h"
#include "codegen/Codegen.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"

namespace lowgo::driver {
namespace {

std::unique_ptr<llvm::Module> translate(const ir::Module &module, llvm::LLVMContext &context,
                                        const codegen::Options &options) {
  auto code = codegen::generateModule(module, context, options);
  if (llvm::verifyModule(*code, &llvm::errs()))
    llvm::reportFatalInternalError(llvm::Twine("malformed code for package ") + module.package.path);
  return code;
}

llvm::StringSet<> symbolsMatching(const ir::Module &module, llvm::StringRef filter) {
  llvm::StringSet<> symbols;
  for (const ir::Function &function : module.functions)
    if (function.matches(filter))
      symbols.insert(function.symbol);
  return symbols;
}

/// Leaves only the code of the functions `symbols`, and returns whether any is left.
bool keepOnly(llvm::Module &code, const llvm::StringSet<> &symbols) {
  for (llvm::GlobalAlias &alias : llvm::make_early_inc_range(code.aliases())) {
    alias.replaceAllUsesWith(alias.getAliasee());
    alias.eraseFromParent();
  }
  for (llvm::GlobalVariable &variable : llvm::make_early_inc_range(code.globals())) {
    variable.setInitializer(nullptr);
    variable.setComdat(nullptr);
    if (variable.hasAppendingLinkage())
      variable.eraseFromParent();
    else
      variable.setLinkage(llvm::GlobalValue::ExternalLinkage);
  }
  for (llvm::Function &function : code)
    if (!symbols.contains(function.getName())) {
      function.deleteBody();
      function.setComdat(nullptr);
    }
  return !code.getFunctionDefs().empty();
}

backend::Seeding seedingOf(const Request &request, bool isStandard) {
  if (!request.checks.isSeeded())
    return backend::Seeding::None;
  return isStandard ? backend::Seeding::Library : backend::Seeding::Program;
}

} // namespace

std::string generateObject(const Session &session, const RecordedPaths &paths, const ir::Module &module,
                           bool isStandard) {
  llvm::LLVMContext context;
  context.setDiscardValueNames(true);
  auto code = translate(module, context,
                        {.writesDwarf = session.request.writesDwarf,
                         .recordedName = [&](llvm::StringRef file) { return paths.nameOf(file); }});
  backend::Backend backend({session.request.level, session.request.cpu, session.request.writesDwarf,
                            seedingOf(session.request, isStandard)});
  backend.optimize(*code, *session.fastPaths);
  return backend.emit(*code, backend::Format::Object);
}

bool printGenerated(llvm::raw_ostream &out, const Session &session, const ir::Module &module) {
  const Request &request = session.request;
  bool isFiltered = !request.function.empty();
  const codegen::Options options{.keepAll = true, .writesDwarf = request.writesDwarf};
  llvm::LLVMContext context;
  auto code = request.stage == Stage::Llvm ? codegen::generateModule(module, context, options)
                                           : translate(module, context, options);
  backend::Backend backend({request.level, request.cpu, request.writesDwarf});
  if (request.stage != Stage::Llvm)
    backend.optimize(*code, *session.fastPaths);
  if (isFiltered && !keepOnly(*code, symbolsMatching(module, request.function)))
    return false;
  if (request.stage == Stage::Asm)
    out << backend.emit(*code, backend::Format::Assembly);
  else if (!isFiltered)
    out << *code;
  else
    for (const llvm::Function &function : code->getFunctionDefs())
      out << function << "\n";
  return true;
}

} // namespace lowgo::driver
