// Modules: go.mod, go.work, vendor folders and the module cache. Nothing is ever downloaded.
#pragma once

#include "packages/ModFile.h"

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

/// The -mod flag. By default a vendor folder is used if there is one.
enum class Vendoring : std::uint8_t { IfPresent, Always, Never };

/// A main module with all that it may import from.
class Modules {
public:
  /// The modules for the go.mod in or above `folder`, and for its go.work. There may be none.
  static llvm::Expected<Modules> around(llvm::StringRef folder, Vendoring vendoring);

  const Module *main() const { return modules.empty() ? nullptr : &modules.front(); }
  llvm::ArrayRef<Module> all() const { return modules; }

  /// Nothing if no module's path is a prefix of `importPath`.
  llvm::Expected<std::optional<Place>> find(llvm::StringRef importPath);
  /// The import path of `folder`, if it lies in one of the modules.
  std::optional<std::string> importPathOf(llvm::StringRef folder) const;

  std::string workFile; ///< Empty without a workspace.
  /// The name=value pairs of the godebug lines, after `default=go1.N` if a go.work sets the version.
  std::vector<std::string> debugSettings;
  /// The packages of the `tool` lines.
  std::vector<std::string> tools;

private:
  llvm::Error addLocalModules(llvm::ArrayRef<std::string> folders, std::vector<ModFile> &files);
  llvm::Error addVendoredModules(llvm::StringRef folder, llvm::ArrayRef<ModFile> mains);
  llvm::Expected<Place> placeIn(Module &module, llvm::StringRef importPath);

  std::vector<Module> modules;
};

} // namespace lowgo::packages
