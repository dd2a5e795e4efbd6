// Chooses and reads the files of one package.
//
// A package may have an overlay, a folder of the same path under lowgo's go/overlay. Its Go files
// join the package, and each line of its overlay.txt, if there is one, changes which of the library's files
// do:
//
//   neutral       those for an architecture that has none of its own
//   tags TAG...   those for more build tags, or for fewer with !TAG
//   drop FILE...  all but these
//   replace       none but the tests
//
// The tags that select portable Go hold in the standard library, and in a module that has assembly. Elsewhere
// they would only turn off uses of package unsafe, which costs speed and sometimes features.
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
  llvm::Error addFolder(const Tags &given, llvm::StringRef overlay);
  /// Adds files whatever their constraints say.
  llvm::Error addFiles(llvm::ArrayRef<std::string> paths);
  llvm::Error addGenerated(llvm::StringRef name, llvm::StringRef text);

  /// Why the package has no files.
  std::string whyEmpty() const;

private:
  bool wants(llvm::StringRef path) const;
  /// Nothing if the file's constraint is malformed.
  std::optional<bool> isSelected(llvm::StringRef text);
  llvm::Error addIfSelected(llvm::StringRef path, bool isOverlay);
  llvm::Error add(std::unique_ptr<llvm::MemoryBuffer> text, bool isOverlay);
  void noteExcluded(llvm::StringRef path, llvm::StringRef text);
  llvm::Error finish();
  llvm::Error refuseForeignCode() const;

  source::FileSet &files;
  Package &package;
  Selection selection;
  Tags tags;
  Tags portableTags;
  std::optional<bool> prefersPortable; ///< Found out only if it matters.
  std::vector<ForeignFunction> inAssembly;
  std::string fileForCgo; ///< One in C or the like, if cgo is enabled.
  bool sawExcluded = false;
  bool sawUnguardedCgo = false; ///< A file imports "C" without asking for the tag cgo.
};

} // namespace lowgo::packages
