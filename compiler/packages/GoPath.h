// GOPATH mode, in which there are no modules. Debian lays out its Go libraries for it.
#pragma once

#include "packages/Modules.h"

namespace lowgo::packages {

class GoPath {
public:
  /// Nothing unless GO111MODULE turns modules off for `folder`.
  static std::optional<GoPath> ifChosen(llvm::StringRef folder);

  /// Looks in the vendor folders above the importer. They come before even the standard library.
  std::optional<Place> findVendored(llvm::StringRef importPath, llvm::StringRef importerFolder) const;
  /// Looks in each src folder.
  llvm::Expected<Place> find(llvm::StringRef importPath) const;
  /// Nothing if `folder` lies outside.
  std::optional<Place> placeOf(llvm::StringRef folder) const;

  std::vector<std::string> sourceFolders;

private:
  std::optional<Place> lookUp(llvm::StringRef path) const;
  std::optional<Place> lookUpWithoutMajorVersion(llvm::StringRef importPath) const;
};

} // namespace lowgo::packages
