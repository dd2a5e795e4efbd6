// The go command's flags for building a project.
#pragma once

#include "packages/Modules.h"

#include <map>
#include <string>

namespace lowgo::driver {

struct ProjectOptions {
  std::string workingFolder;
  packages::Vendoring vendoring = packages::Vendoring::IfPresent;
  bool trimsPaths = false;
  bool stampsRevision = false;
  std::string linkerFlags; ///< As given.
  /// The values that -X gives, by package path and then by variable.
  std::map<std::string, std::map<std::string, std::string>, std::less<>> strings;
};

} // namespace lowgo::driver
