// Where packages are looked for, and which ones the inputs on a command line name.
#pragma once

#include "packages/Constraints.h"
#include "packages/Distribution.h"
#include "packages/GoPath.h"

namespace lowgo::packages {

/// The path of a package that is given as files, or as a folder outside any module.
constexpr llvm::StringLiteral unnamedPackagePath = "command-line-arguments";

/// A package that an input names.
struct Target : Place {
  bool isStandard = false;
  bool fromWildcard = false;      ///< If so, it does not matter if the folder holds no package.
  std::vector<std::string> files; ///< If the input was a list of files.
};

/// That of the first input if it is a path, or else the working one.
std::string folderOfInputs(llvm::ArrayRef<std::string> inputs);

struct Workspace {
  std::string home; ///< lowgo's own lib/lowgo.
  Tags tags;
  Distribution distribution;
  Modules modules;
  std::optional<GoPath> goPath; ///< If there is one, there are no modules.

  /// The main module is that of the working folder. For inputs that the go command could not build from
  /// there, it is that of the first input.
  static llvm::Expected<Workspace> open(llvm::StringRef home, llvm::ArrayRef<std::string> inputs, Tags tags,
                                        Vendoring vendoring);

  /// Inputs are .go files of one package, or any of: folders, import paths, either with `...`, `std`,
  /// `work` and `tool`.
  llvm::Expected<std::vector<Target>> expand(llvm::ArrayRef<std::string> inputs);
  llvm::Expected<Target> find(llvm::StringRef importPath, llvm::StringRef importerFolder = {});
  /// For an import in the distribution, whose library and commands each have a vendor folder.
  Target findStandard(llvm::StringRef importPath, llvm::StringRef importerPath = {}) const;
  /// A vendored copy of a package has the same overlay. The folder need not exist.
  /// It is empty for a package that can have none.
  std::string overlayOf(const Target &target) const;

private:
  llvm::Error enter(llvm::StringRef folder, Vendoring vendoring);
  bool serves(llvm::ArrayRef<std::string> inputs);
  Target standardTarget(llvm::StringRef importPath) const;
  llvm::Expected<Target> targetInFolder(const std::string &folder);
  llvm::Error expandInput(llvm::StringRef input, std::vector<Target> &targets);
  llvm::Expected<std::vector<std::string>> searchRoots(llvm::StringRef pattern);
  llvm::Error expandWildcard(llvm::StringRef pattern, std::vector<Target> &targets);
};

} // namespace lowgo::packages
