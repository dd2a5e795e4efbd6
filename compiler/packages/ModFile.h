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

    auto operator<=>(const Reference &) const = default;
  };
  struct Replacement {
    Reference from;
    Reference to;
    std::string folder; ///< If `to` is one.
  };
  /// In a dependency's file, only the directives that concern its users count.
  enum class Role : std::uint8_t { Main, Dependency };

  std::string modulePath;
  unsigned languageVersion = 16; ///< What the go command assumes without a go line.
  std::vector<Reference> requirements;
  std::vector<Reference> exclusions;
  std::vector<Replacement> replacements;
  std::vector<std::string> debugSettings;
  std::vector<std::string> usedFolders;
  std::vector<std::string> ignoredFolders; ///< As written.
  std::vector<std::string> tools;

  /// Folders come out absolute. A missing file reads as an empty one.
  static llvm::Expected<ModFile> read(llvm::StringRef path, Role role = Role::Main);
  static llvm::Expected<ModFile> parse(llvm::StringRef text, llvm::StringRef path, Role role = Role::Main);
};

} // namespace lowgo::packages
