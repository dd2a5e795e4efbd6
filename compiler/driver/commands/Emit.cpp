// `lowgo emit`: its flags, and the printer for each stage.
#include "check/Check.h"
#include "driver/commands/Inspect.h"
#include "driver/pipeline/Generate.h"
#include "inspect/Sites.h"
#include "ir/Printer.h"
#include "syntax/Print.h"

#include <variant>

namespace lowgo::driver {
namespace {

struct NamedPass {
  const char *name;
  std::variant<IrPass, backend::Pass> pass;
};

constexpr NamedPass passes[] = {
    {"lower", IrPass::Lower},
    {"inline", IrPass::Inline},
    {"escape", IrPass::Escape},
    {"walk", IrPass::Walk},
    {"simplify", backend::Pass::Simplify},
    {"recursion", backend::Pass::Recursion},
    {"checks", backend::Pass::Checks},
    {"vectorize", backend::Pass::Vectorize},
    {"polls", backend::Pass::Polls},
    {"fast-paths", backend::Pass::FastPaths},
    {"base-pointers", backend::Pass::BasePointers},
};

void stopAfter(Request &request, const NamedPass &last) {
  if (const auto *pass = std::get_if<IrPass>(&last.pass)) {
    request.stage = Stage::Lowered;
    request.inspect.lastIrPass = *pass;
  } else {
    request.stage = Stage::Optimized;
    request.inspect.lastBackendPass = std::get<backend::Pass>(last.pass);
  }
}

bool printGenerated(const Build &build, const Package &package) {
  const Request &request = build.session.request;
  const ir::Module &module = build.moduleOf(package);
  const inspect::CodeOptions options = codeOptionsOf(build, package);
  std::optional<backend::Pass> last;
  if (request.stage != Stage::Llvm)
    last = request.inspect.lastBackendPass.value_or(backend::lastPass);
  const bool isAssembly = request.stage == Stage::Asm;

  if (request.function.empty()) {
    inspect::Generated generated(module, options);
    if (last)
      generated.optimize(*last);
    if (isAssembly)
      llvm::outs() << generated.assemble();
    else
      generated.printModule(llvm::outs());
    return true;
  }
  llvm::StringSet<> symbols;
  for (const ir::Function *function : ir::functionsToShow(module, request.function))
    symbols.insert(function->symbol);
  bool found = false;
  inspect::generateFunctions(module, options, symbols, last,
                             [&](inspect::Generated &generated, bool isApart) {
                               if (isApart)
                                 llvm::outs() << (isAssembly ? "# " : "; ") << inspect::apartNote << "\n";
                               if (isAssembly)
                                 llvm::outs() << generated.assemble();
                               else
                                 generated.printFunctions(llvm::outs());
                               found = true;
                             });
  return found;
}

/// Returns whether there was any function to print.
bool printStage(const Build &build, const Package &package) {
  const Request &request = build.session.request;
  bool found = false;
  switch (request.stage) {
  case Stage::Ast:
    for (const auto &file : build.typesOf(package).files)
      found |= syntax::dumpTree(llvm::outs(), *file, request.function);
    return found;
  case Stage::Typed: return check::dumpTypedTree(llvm::outs(), build.typesOf(package), request.function);
  case Stage::Lowered: return ir::printModule(llvm::outs(), build.moduleOf(package), request.function);
  default: return printGenerated(build, package);
  }
}

} // namespace

void addEmitFlags(Flags &flags) {
  Request &request = flags.request;
  flags.addChoice("stage", "The default is lowered", {"ast", "typed", "lowered", "llvm", "optimized", "asm"},
                  [&request](size_t index) { request.stage = static_cast<Stage>(index); });
  std::vector<std::string> names;
  std::ranges::transform(passes, std::back_inserter(names), &NamedPass::name);
  flags.addChoice("after", "Print the IR as this pass leaves it, in place of a stage", names,
                  [&request](size_t index) { stopAfter(request, passes[index]); });
  flags.addValue("func", "Print only this function, as f, T.m, f.func1 or Map[int,string]", request.function);
}

llvm::Error noSuchFunction(const Request &request) {
  const char *advice = inspect::namesInstance(request.function)
                           ? "; name a package that uses this instance, or leave out the type arguments"
                           : "";
  return llvm::createStringError("there is no function " + request.function + advice);
}

llvm::Error emitStage(Build &build, Roots roots) {
  const Request &request = build.session.request;
  if (llvm::Error error = request.stage <= Stage::Typed ? build.check(roots) : build.lower(roots))
    return error;
  bool found = false;
  for (const Package *root : roots)
    found |= printStage(build, *root);
  return found || request.function.empty() ? llvm::Error::success() : noSuchFunction(request);
}

} // namespace lowgo::driver
