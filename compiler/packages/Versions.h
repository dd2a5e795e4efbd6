// Minimal version selection: which version of each module a build uses, and where its files are.
#pragma once

#include "packages/ModFile.h"

#include <map>

namespace lowgo::packages {

/// Orders semantic versions. The result is negative if `left` is the older.
int compareVersions(llvm::StringRef left, llvm::StringRef right);

/// The requirements of the modules that are being worked on.
class Requirements {
public:
  std::optional<ModFile> work;
  std::vector<ModFile> mains;
  GoVersion newest; ///< The most that a `go` line may ask for.

  /// The go.work, or else the go.mod.
  const ModFile &governing() const { return work ? *work : mains.front(); }
  /// In the order in which their replacements take precedence.
  std::vector<const ModFile *> files() const;
  /// Fails if the files contradict each other.
  llvm::Error checkAgreement() const;

  /// Fills in `selected`. As with the go command, it is an error if go.mod lists another version.
  llvm::Error select();
  /// The go.mod of a selected module that provides a package. Fails if it needs more than was selected.
  llvm::Expected<ModFile> use(const ModFile::Reference &module) const;

  const ModFile::Replacement *replacementOf(const ModFile::Reference &module) const;
  /// Its replacement's folder, or its own in the module cache.
  std::string folderOf(const ModFile::Reference &module) const;

  /// The newest version that anything requires of each other module, by path.
  std::map<std::string, std::string> selected;

private:
  class Walk;

  bool isMain(llvm::StringRef path) const;
  bool isExcluded(const ModFile::Reference &module) const;
  /// Itself, or what replaces it.
  ModFile::Reference sourceOf(const ModFile::Reference &module) const;
  llvm::Error checkAgreementOn(const ModFile::Reference &module) const;
  llvm::Error checkPresence(const ModFile::Reference &module) const;
  llvm::Expected<ModFile> modFileOf(const ModFile::Reference &module) const;

  /// Why a go.mod in the graph could not be read. It matters once a package comes from another module.
  std::string gapInGraph;
};

} // namespace lowgo::packages
