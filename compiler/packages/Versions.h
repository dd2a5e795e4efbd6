// Minimal version selection: which version of each module a build uses, and where its files are.
#pragma once

#include "packages/ModFile.h"

namespace lowgo::packages {

/// Orders semantic versions. The result is negative if `left` is the older.
int compareVersions(llvm::StringRef left, llvm::StringRef right);

/// The requirements of the modules that are being worked on.
class Requirements {
public:
  /// Earlier files' replacements take precedence. `work` is empty without a workspace.
  Requirements(const ModFile &work, llvm::ArrayRef<ModFile> mains);

  /// The newest version that anything requires of each other module, by path.
  std::vector<ModFile::Reference> select() const;
  const ModFile::Replacement *replacementOf(const ModFile::Reference &module) const;
  /// Its replacement's folder, or its own in the module cache.
  std::string folderOf(const ModFile::Reference &module) const;

private:
  ModFile modFileOf(const ModFile::Reference &module) const;

  llvm::ArrayRef<ModFile> mains;
  std::vector<const ModFile *> replacing;
};

} // namespace lowgo::packages
