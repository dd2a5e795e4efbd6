// The syntax of go.mod and go.work.
#pragma once

#include "packages/GoVersion.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace lowgo::packages {

struct ModFile {
  /// A version may be empty in a replacement: on the left for "any", on the right for a folder.
  struct Reference {
    std::string path;
    std::string version;

    /// From a path, which a version may follow.
    static Reference fromWords(llvm::ArrayRef<llvm::StringRef> words);
    std::string text() const { return version.empty() ? path : path + " " + version; }
    auto operator<=>(const Reference &) const = default;
  };
  struct Replacement {
    Reference from;
    Reference to;
    std::string folder; ///< If `to` is one.
  };
  /// In a dependency's file, only the directives that concern its users count.
  enum class Role : std::uint8_t { Main, Dependency, Workspace };

  std::string modulePath;
  GoVersion go{16}; ///< What the go command assumes of a go.mod without a go line.
  bool hasGoLine = false;
  std::vector<Reference> requirements;
  std::vector<Reference> exclusions;
  std::vector<Replacement> replacements;
  std::vector<std::string> debugSettings;
  std::vector<std::string> usedFolders;
  std::vector<std::string> ignoredFolders; ///< As written.
  std::vector<std::string> tools;

  /// Folders come out absolute. A missing file reads as an empty one. A go line past `newest` is an error.
  static llvm::Expected<ModFile> read(llvm::StringRef path, Role role,
                                      const GoVersion &newest = GoVersion::latest());
  static llvm::Expected<ModFile> parse(llvm::StringRef text, llvm::StringRef path, Role role = Role::Main,
                                       const GoVersion &newest = GoVersion::latest());
};

/// The end of a sentence about a module whose go line is past the library's version.
std::string describeTooNew(const GoVersion &needed, const GoVersion &newest);

} // namespace lowgo::packages
