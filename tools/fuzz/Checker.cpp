// Fuzzes the type checker with one file that can import only unsafe. What it accepts must also import from
// its declarations alone, and must become well-formed LLVM IR.
#include "check/Check.h"
#include "codegen/Codegen.h"
#include "diagnostics/Diagnostics.h"
#include "escape/Escape.h"
#include "lower/Lower.h"
#include "source/FileSet.h"
#include "syntax/Parse.h"
#include "types/Object.h"
#include "walk/Walk.h"

#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>

using namespace lowgo;

namespace {

struct Compilation {
  Compilation(llvm::StringRef text, syntax::ParseMode mode) {
    std::vector<std::unique_ptr<syntax::File>> trees;
    trees.push_back(syntax::parseFile(**files.add("input.go", text), mode, errors));
    auto findNothing = [](const syntax::ImportDecl &) -> const types::Package * { return nullptr; };
    package = &check::checkPackage(types, "main", std::move(trees), findNothing, {}, errors);
  }

  source::FileSet files;
  diagnostics::Diagnostics errors{files, "main"};
  types::Context types;
  const types::Package *package;
};

void importDeclarations(llvm::StringRef text) {
  const Compilation imported(text, syntax::ParseMode::Declarations);
  if (imported.errors.hasErrors()) {
    imported.errors.print(llvm::errs());
    llvm::reportFatalInternalError("a valid package cannot be imported");
  }
  for (const types::Func *function : imported.package->functions)
    check::ensureBodyChecked(*function);
}

void generateCode(Compilation &valid) {
  ir::Module module(valid.types, *valid.package, valid.files, /*optimize=*/true);
  lower::Inputs inputs;
  inputs.summariesOf = [](const types::Package &) { return nullptr; };
  lower::lowerPackage(module, inputs);
  escape::analyzeEscapes(module);
  walk::walkModule(module);
  llvm::LLVMContext context;
  if (llvm::verifyModule(*codegen::generateModule(module, context), &llvm::errs()))
    llvm::reportFatalInternalError("malformed LLVM IR");
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const char *data,
                                      size_t size) { // NOLINT(readability-identifier-naming)
  const llvm::StringRef text(data, size);
  Compilation whole(text, syntax::ParseMode::Full);
  whole.errors.print(llvm::nulls());
  if (whole.errors.hasErrors() || whole.package->hasErrors)
    return 0;
  importDeclarations(text);
  generateCode(whole);
  return 0;
}
