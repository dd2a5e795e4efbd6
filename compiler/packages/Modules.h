// Modules: go.mod, go.work, vendor folders and the module cache. Nothing is ever downloaded.
//
// A tidy go.mod lists every module that the build needs at its selected version, so only the main module's
// requirements are read.
#pragma once

#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace lowgo::packages {

struct Module {
  std::string path;
  std::string folder;
  std::string version;          ///< Empty for a module that is being worked on.
  unsigned languageVersion = 0; ///< Zero if it is still to be read from the folder's go.mod.
};

/// Where a package lies.
struct Place {
  std::string path;
  std::string folder;
  unsigned languageVersion;
};

/// A main module with all that it may import from.
class Modules {
public:
  /// The modules for the go.mod in or above `folder`. There may be none.
  static llvm::Expected<Modules> around(llvm::StringRef folder);

  const Module *main() const { return modules.empty() ? nullptr : &modules.front(); }
  /// The name=value pairs of the godebug lines.
  const std::vector<std::string> &debugSettings() const { return settings; }

  /// Nothing if no module's path is a prefix of `importPath`.
  llvm::Expected<std::optional<Place>> find(llvm::StringRef importPath);
  /// The import path of `folder`, if it lies in one of the modules that are being worked on.
  std::optional<std::string> importPathOf(llvm::StringRef folder) const;

private:
  llvm::Error addWorkspace(llvm::StringRef path);
  llvm::Error addLocalModule(llvm::StringRef folder);
  void useVendorFolder(llvm::StringRef folder);

  std::vector<Module> modules;
  std::vector<std::string> settings;
};

} // namespace lowgo::packages
