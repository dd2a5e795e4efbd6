// Where packages are looked for, and which ones the inputs on a command line name.
#pragma once

#include "packages/Constraints.h"
#include "packages/Distribution.h"
#include "packages/Modules.h"

namespace lowgo::packages {

/// The path of a package that is given as files, or as a folder outside any module.
constexpr llvm::StringLiteral unnamedPackagePath = "command-line-arguments";

/// A package that an input names.
struct Target : Place {
  bool isStandard = false;
  bool fromWildcard = false;      ///< If so, it does not matter if the folder holds no package.
  std::vector<std::string> files; ///< If the input was a list of files.
};

struct Workspace {
  std::string home; ///< lowgo's own lib/lowgo.
  Tags tags;
  Distribution distribution;
  Modules modules;

  /// The main module is the one around the first input if that is a path, or else around the working folder.
  static llvm::Expected<Workspace> open(llvm::StringRef home, Tags tags, llvm::ArrayRef<std::string> inputs);

  /// Inputs are .go files of one package, or any of: folders, import paths, either with `...`, and `std`.
  llvm::Expected<std::vector<Target>> expand(llvm::ArrayRef<std::string> inputs);
  llvm::Expected<Target> find(llvm::StringRef importPath);
  /// For an import in the distribution, whose library and commands each have a vendor folder.
  Target findStandard(llvm::StringRef importPath, llvm::StringRef importerPath = {}) const;
  std::string overlayOf(llvm::StringRef importPath) const;

private:
  Target standardTarget(llvm::StringRef importPath) const;
  llvm::Expected<Target> targetInFolder(const std::string &folder);
  llvm::Error expandWildcard(llvm::StringRef pattern, std::vector<Target> &targets);
};

} // namespace lowgo::packages
