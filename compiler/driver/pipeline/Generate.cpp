#include "driver/pipeline/Generate.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Process.h"

namespace lowgo::driver {
namespace {

backend::Seeding seedingOf(const Request &request, bool isStandard) {
  if (!request.checks.isSeeded())
    return backend::Seeding::None;
  return isStandard ? backend::Seeding::Library : backend::Seeding::Program;
}

} // namespace

unsigned forcedPieceSize(bool isStandard) {
  unsigned size = 0;
  llvm::to_integer(llvm::sys::Process::GetEnv("LOWGO_PIECESTRESS").value_or(""), size);
  return isStandard ? 0 : size;
}

inspect::CodeOptions codeOptionsOf(const Build &build, const Package &package) {
  const Request &request = build.session.request;
  return {.codegen = {.writesDwarf = request.writesDwarf,
                      .recordedName = [&](llvm::StringRef file) { return build.recordedPaths.nameOf(file); }},
          .backend = {.level = request.level,
                      .cpu = request.cpu,
                      .forDebugger = request.writesDwarf,
                      .seeding = seedingOf(request, package.isStandard),
                      .forcedPieceSize = forcedPieceSize(package.isStandard),
                      .catchesFaults = build.catchesFaultsIn(package),
                      .verifies = llvm::sys::Process::GetEnv("LOWGO_VERIFY") == "1"},
          .fastPaths = *build.session.fastPaths};
}

std::string generateObject(const Build &build, const Package &package) {
  inspect::CodeOptions options = codeOptionsOf(build, package);
  options.namesValues = false;
  inspect::Generated generated(build.moduleOf(package), options);
  generated.optimize();
  return generated.compile();
}

} // namespace lowgo::driver
