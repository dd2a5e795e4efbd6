// Modules: go.mod, go.work, vendor folders and the module cache. Nothing is ever downloaded.
#pragma once

#include "packages/Distribution.h"
#include "packages/Versions.h"

#include "llvm/ADT/StringMap.h"

#include <optional>

namespace lowgo::packages {

struct Module {
  std::string path;
  std::string folder;
  std::string version;          ///< Empty for a module that is being worked on.
  unsigned languageVersion = 0; ///< Zero if it is still to be read from the folder's go.mod.
  std::optional<ModFile::Reference> replacement;
  std::vector<std::string> ignoredFolders;
  bool isVendored = false;

  /// Whether an `ignore` line keeps `...` from matching the folder.
  bool ignores(llvm::StringRef packageFolder) const;
};

/// Where a package lies.
struct Place {
  std::string path;
  std::string folder;
  unsigned languageVersion;
  const Module *module = nullptr;
};

/// The error for an import path that names two packages.
llvm::Error ambiguousImport(llvm::StringRef oneFolder, llvm::StringRef otherFolder);

/// The -mod flag. By default a vendor folder is used if there is one, from go 1.14 on.
enum class Vendoring : std::uint8_t { IfPresent, Always, Never };

/// A main module with all that it may import from.
class Modules {
public:
  /// The modules for the go.mod in or above `folder`, and for its go.work. There may be none.
  static llvm::Expected<Modules> around(llvm::StringRef folder, Vendoring vendoring,
                                        const Distribution &distribution);

  const Module *main() const { return modules.empty() ? nullptr : &modules.front(); }
  llvm::ArrayRef<Module> all() const { return modules; }

  /// Nothing if no module's path is a prefix of `importPath`. The folder need not hold a package.
  llvm::Expected<std::optional<Place>> find(llvm::StringRef importPath);
  /// The import path of `folder`, if it lies in one of the modules.
  std::optional<std::string> importPathOf(llvm::StringRef folder) const;

  std::string workFile; ///< Empty without a workspace.
  /// The name=value pairs of the godebug lines, after `default=go1.N` for the go line.
  std::vector<std::string> debugSettings;
  /// The packages of the `tool` lines.
  std::vector<std::string> tools;

private:
  llvm::Error addLocalModules(llvm::StringRef folder);
  llvm::Error takeDebugSettings(const Distribution &distribution);
  llvm::Error addVendoredModules(const std::string &folder);
  llvm::Error addRequiredModules();
  llvm::Expected<Place> placeIn(Module &module, llvm::StringRef importPath);
  std::optional<Place> findVendored(llvm::StringRef importPath) const;

  std::vector<Module> modules;
  Requirements requirements;
  std::string vendorFolder;                 ///< Empty unless it is used.
  llvm::StringMap<size_t> moduleOfVendored; ///< For each listed package, an index in `modules`.
};

} // namespace lowgo::packages
