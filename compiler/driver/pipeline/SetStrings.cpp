#include "driver/pipeline/SetStrings.h"

#include "ir/Builder.h"

namespace lowgo::driver {
namespace {

constexpr diagnostics::Error<llvm::StringRef> notString{
    "not-string-for-x", "cannot set {0} with -X: it is not a string variable"};

} // namespace

std::map<std::string, std::string> stringsFor(const ProjectOptions &project,
                                              const packages::Package &package) {
  auto found = project.strings.find(package.symbolPath());
  return found == project.strings.end() ? std::map<std::string, std::string>() : found->second;
}

void setStrings(const ProjectOptions &project, packages::Package &package, ir::Module &module) {
  ir::Block unused;
  ir::Builder build(module, unused);
  for (const auto &[name, value] : stringsFor(project, package)) {
    std::string symbol = ir::symbolPrefix(package.symbolPath()) + "." + name;
    auto found = std::ranges::find(module.globals, symbol, &ir::Variable::name);
    if (found == module.globals.end())
      continue;
    if (ir::Variable &variable = **found; variable.type->isString())
      variable.initial = build.string(module.save(value), variable.type);
    else
      package.diagnostics().report(variable.pos, notString, name);
  }
}

} // namespace lowgo::driver
