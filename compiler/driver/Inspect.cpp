#include "driver/Inspect.h"

#include "check/Check.h"
#include "driver/Flags.h"
#include "driver/Generate.h"
#include "inspect/Explain.h"
#include "ir/Printer.h"
#include "packages/Paths.h"
#include "syntax/Print.h"

namespace lowgo::driver {
namespace {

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
  default: return printGenerated(llvm::outs(), build.session, build.moduleOf(package));
  }
}

} // namespace

void addEmitFlags(Flags &flags) {
  Request &request = flags.request;
  flags.addChoice("stage", "The default is lowered", {"ast", "typed", "lowered", "llvm", "optimized", "asm"},
                  [&request](size_t index) { request.stage = static_cast<Stage>(index); });
  flags.addValue("func", "Print only this function, as f or T.m", request.function);
}

void addExplainFlags(Flags &flags) {
  flags.addSwitch("json", "Print a JSON object on each line", flags.request.json);
}

llvm::Error emitStage(Build &build, Roots roots) {
  const Request &request = build.session.request;
  if (llvm::Error error = request.stage <= Stage::Typed ? build.check(roots) : build.lower(roots))
    return error;
  bool found = false;
  for (const Package *root : roots)
    found |= printStage(build, *root);
  if (!found && !request.function.empty())
    return llvm::createStringError("there is no function " + request.function);
  return llvm::Error::success();
}

llvm::Error explainDecisions(Build &build, Roots roots) {
  if (llvm::Error error = build.lower(roots))
    return error;
  for (const Package *root : roots)
    inspect::explain(llvm::outs(), build.moduleOf(*root),
                     build.session.request.json ? inspect::Format::Json : inspect::Format::Text,
                     packages::absolute("."));
  return llvm::Error::success();
}

} // namespace lowgo::driver
