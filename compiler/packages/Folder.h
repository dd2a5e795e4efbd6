// Chooses and reads the files of one package.
//
// A library package may have an overlay, a folder of the same path under lowgo's go/overlay. Its Go files
// join the package, and each line of its overlay.txt, if there is one, changes which of the library's files
// do:
//
//   neutral       those for an architecture that has none of its own
//   tags TAG...   those for more build tags, or for fewer with !TAG
//   drop FILE...  all but these
//   replace       none but the tests
#pragma once

#include "packages/Constraints.h"
#include "packages/Package.h"

namespace lowgo::packages {

/// Which of a folder's files make up a package.
enum class Selection : std::uint8_t { Ordinary, WithInternalTests, ExternalTests };

class FolderReader {
public:
  FolderReader(source::FileSet &files, Package &package, Selection selection = Selection::Ordinary)
      : files(files), package(package), selection(selection) {}

  /// Adds the files that hold under `tags`. `overlay` is a folder, which need not exist, or empty.
  llvm::Error addFolder(Tags tags, llvm::StringRef overlay);
  /// Adds a file whatever its constraints say.
  llvm::Error addFile(llvm::StringRef path);
  llvm::Error addGenerated(llvm::StringRef name, llvm::StringRef text);

  /// Why the package has no files.
  std::string whyEmpty() const;

private:
  llvm::Error addIfSelected(llvm::StringRef path, const Tags *tags, bool isOverlay);
  llvm::Error add(std::unique_ptr<llvm::MemoryBuffer> text, bool isOverlay);

  source::FileSet &files;
  Package &package;
  Selection selection;
  bool sawExcluded = false;
  bool sawCgo = false;
};

} // namespace lowgo::packages
