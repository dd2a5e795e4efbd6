// A vendor folder, and its list of modules.
#pragma once

#include "packages/Versions.h"

namespace lowgo::packages {

/// What modules.txt says. It has `# PATH [VERSION] [=> PATH [VERSION]]` for each module or replacement, which
/// `## explicit; go 1.N` and the paths of the vendored packages may follow.
struct VendorList {
  struct Entry {
    std::optional<ModFile::Reference> replacement;
    unsigned languageVersion = ModFile().go.language;
    bool isExplicit = false; ///< Whether a go.mod of ours required this version.
    std::vector<std::string> packages;
  };

  std::string folder;
  std::map<ModFile::Reference, Entry> entries;

  /// Whether the go command uses `folder` without being asked.
  static bool isUsedByDefault(llvm::StringRef folder, const Requirements &requirements);
  /// Fails unless the folder was made from these requirements and replacements.
  static llvm::Expected<VendorList> read(llvm::StringRef folder, const Requirements &requirements);
};

} // namespace lowgo::packages
