// A package as found on disk: its files and imports, before any of it is compiled.
#pragma once

#include "diagnostics/Diagnostics.h"
#include "packages/Foreign.h"
#include "packages/Modules.h"
#include "source/FileSet.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/MemoryBuffer.h"

#include <map>

namespace lowgo::packages {

struct SourceFile {
  source::File *source;
  bool isOverlay = false;
  bool isTest = false;
};

struct Import {
  std::string path; ///< As written.
  source::Pos pos;
  bool isForTests;
};

/// A //go:debug directive.
struct DebugDirective {
  std::string setting;
  source::Pos pos;
  bool isForTests;
};

/// The files that //go:embed directives name.
struct Embeds {
  /// By their paths from the package's folder.
  std::map<std::string, std::unique_ptr<llvm::MemoryBuffer>> files;
  std::map<std::string, std::vector<std::string>> filesOfPattern;
};

struct Package : Place {
  Package(Place place, const source::FileSet &files) : Place(std::move(place)), fileSet(files) {}

  std::string name;
  std::vector<SourceFile> files;
  std::vector<Import> importsWritten; ///< Without "unsafe".
  std::vector<DebugDirective> debugDirectives;
  Embeds embeds;
  bool isStandard = false;
  bool allowsBodyless = false;
  /// Set where the package is built with its tests, even if it is called main.
  bool isUnderTest = false;
  /// Set if a package from a module is missing, whose name is then unknown.
  bool lacksDependency = false;
  /// A call in a file that was left out because it imports "C".
  std::optional<ForeignFunction> cgoCall;
  const Package *firstImporter = nullptr;

  /// By the path as written. An import that failed is missing.
  llvm::StringMap<Package *> imported;
  std::vector<Package *> imports; ///< Without repeats.

  bool isCommand() const { return name == "main" && !isUnderTest; }
  /// What its symbols and types are named after.
  llvm::StringRef symbolPath() const { return isCommand() ? "main" : llvm::StringRef(path); }
  /// How the build came to it, as "a imports b imports c".
  std::string importChain() const {
    return firstImporter ? firstImporter->importChain() + " imports " + path : path;
  }
  /// For a package with a `cgoCall`.
  std::string describeCgo() const;

  /// Where its errors go, from loading onwards. The name must be known.
  diagnostics::Diagnostics &diagnostics() { return errors ? *errors : errors.emplace(fileSet, symbolPath()); }

private:
  const source::FileSet &fileSet;
  std::optional<diagnostics::Diagnostics> errors;
};

/// `roots` and all that they import, each after its imports.
std::vector<Package *> withImports(llvm::ArrayRef<Package *> roots);

/// The same packages in the order of Go's specification: the first by path whose imports are done comes next.
std::vector<Package *> initializationOrder(llvm::ArrayRef<Package *> roots);

} // namespace lowgo::packages
