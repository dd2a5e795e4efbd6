// Small helpers for paths, folders and line-based files.
#pragma once

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"

#include <optional>
#include <string>
#include <vector>

namespace lowgo::packages {

/// The go command passes over such files and folders.
inline bool isHiddenName(llvm::StringRef name) { return name.starts_with('.') || name.starts_with('_'); }

struct FolderEntry {
  std::string name;
  llvm::sys::fs::file_type type; ///< Links are not followed.

  bool isFolder() const { return type == llvm::sys::fs::file_type::directory_file; }
  bool isHidden() const { return isHiddenName(name); }
  bool mayHoldPackages() const { return isFolder() && !isHidden() && name != "testdata"; }
};

/// Sorted by name. Empty if there is no such folder.
std::vector<FolderEntry> listFolder(llvm::StringRef folder);

bool hasGoFiles(llvm::StringRef folder);
bool isModuleRoot(llvm::StringRef folder);

/// Whether it is absolute or starts with `.` or `..`, and so is no import path.
bool isFolderPath(llvm::StringRef path);
/// Whether an import path has no dot in its first element, as in the standard library.
bool hasStandardForm(llvm::StringRef importPath);
/// Whether an element of an import path is like `v2`.
bool isMajorVersion(llvm::StringRef element);

/// Either part may be empty.
std::string joinPath(llvm::StringRef parent, llvm::StringRef child);
/// For what takes only paths.
std::string pathOfDescriptor(int descriptor);

/// From the root, without `.` and `..`.
std::string absolute(llvm::StringRef path);
/// The same for a path that may be relative to `base`.
std::string folderFrom(llvm::StringRef base, llvm::StringRef path);
/// What follows `parent` and a slash in `path`: empty for `parent` itself, and nothing if it lies outside.
std::optional<llvm::StringRef> pathWithin(llvm::StringRef parent, llvm::StringRef path);
/// The nearest file or folder called `name` in `folder` or above it.
std::optional<std::string> findAbove(llvm::StringRef folder, llvm::StringRef name);

/// Without a byte-order mark. Empty if the file cannot be read.
std::string readText(llvm::StringRef path);
/// Fails if the file at `path`, whose `text` this is, was saved in a way that hides its lines.
llvm::Error checkEncoding(llvm::StringRef path, llvm::StringRef text);

llvm::SmallVector<llvm::StringRef> wordsOf(llvm::StringRef line);

} // namespace lowgo::packages
