// The syntax of go.mod and go.work.
#pragma once

#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace lowgo::packages {

struct ModFile {
  /// A version may be empty in a replacement: on the left for "any", on the right for a folder.
  struct Reference {
    std::string path;
    std::string version;
  };
  struct Replacement {
    Reference from;
    Reference to;
  };

  std::string modulePath;
  unsigned languageVersion = 16; ///< What the go command assumes without a go line.
  std::vector<Reference> requirements;
  std::vector<Replacement> replacements;
  std::vector<std::string> debugSettings;
  std::vector<std::string> usedFolders;

  /// Folders come out absolute. A missing file reads as an empty one.
  static llvm::Expected<ModFile> read(llvm::StringRef path);
};

} // namespace lowgo::packages
