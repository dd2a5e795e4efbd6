// -ldflags=-X. It acts before code is generated, because LLVM folds a variable that nothing assigns to.
#pragma once

#include "driver/request/ProjectOptions.h"
#include "packages/Package.h"

namespace lowgo::ir {
class Module;
} // namespace lowgo::ir

namespace lowgo::driver {

/// The values for the variables of one package, by name.
std::map<std::string, std::string> stringsFor(const ProjectOptions &project,
                                              const packages::Package &package);

/// Makes them the static values in a module that has been lowered. As with gc, a name that the package lacks
/// is passed over, and an initialiser that has to run still has the last word.
void setStrings(const ProjectOptions &project, packages::Package &package, ir::Module &module);

} // namespace lowgo::driver
