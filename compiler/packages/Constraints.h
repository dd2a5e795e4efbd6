// Build constraints: which of a folder's files belong to its package.
#pragma once

#include "llvm/ADT/StringSet.h"

#include <optional>

namespace lowgo::packages {

/// The tags that hold. They start as those of gc on linux/amd64 without cgo.
class Tags {
public:
  Tags();

  /// `!tag` removes one.
  void set(llvm::StringRef tag);
  void setUnlessRemoved(llvm::StringRef tag);
  /// Adds the tags that select portable Go over assembly, unless they were removed.
  void preferPortable();
  /// Selects files as for an architecture that has none of its own.
  void forgetArchitecture();

  /// Whether the suffixes of a name such as poll_linux_arm64_test.go hold.
  bool matchesName(llvm::StringRef fileName) const;
  /// Whether the constraint that heads a file holds, or nothing if it is malformed.
  std::optional<bool> matchesText(llvm::StringRef text) const;

private:
  bool matchesOldConstraint(llvm::StringRef line) const;

  llvm::StringSet<> tags;
  llvm::StringSet<> removed;
};

} // namespace lowgo::packages
