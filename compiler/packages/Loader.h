// From the inputs on a command line to a graph of packages.
//
// A fault in an input itself is returned as an error. One in an import is reported at the import, among the
// importing package's diagnostics.
#pragma once

#include "packages/Folder.h"
#include "packages/Workspace.h"

#include <deque>

namespace lowgo::packages {

class Loader {
public:
  explicit Loader(Workspace &workspace) : workspace(workspace) {}

  /// The packages that `inputs` name, with all that they import.
  llvm::Expected<std::vector<Package *>> load(llvm::ArrayRef<std::string> inputs);
  llvm::Expected<Package *> loadPath(llvm::StringRef importPath);
  /// Null if there are no files for a selection of tests, or for a target from a wildcard.
  /// With its internal tests, a package must be loaded before anything imports it.
  llvm::Expected<Package *> load(const Target &target, Selection selection = Selection::Ordinary);
  /// A package of one file, which may import any other, even an internal one.
  llvm::Expected<Package *> loadGenerated(Place place, llvm::StringRef text);

  source::FileSet files;
  Workspace &workspace;

private:
  void loadImports(Package &package, bool mayImportAny = false);
  llvm::Expected<Package *> loadImport(const Package &importer, llvm::StringRef path, bool mayImportAny);
  void reportImport(Package &importer, const Import &import, llvm::Error error);

  std::deque<Package> packages;
  llvm::StringMap<Package *> byPath;
  /// The imports that led to the package being loaded.
  std::vector<std::pair<const Package *, const Import *>> chain;
};

} // namespace lowgo::packages
