// What a file says before its declarations: its language version, its package name and its imports.
#include "check/Checker.h"

#include "syntax/BuildConstraint.h"

#include <llvm/ADT/StringExtras.h>

namespace lowgo::check {
namespace {

constexpr Error<> blankPackageName{"blank-package-name", "a package needs a name other than _"};
constexpr Error<StringRef, StringRef> mixedPackages{"mixed-packages",
                                                    "this file says package {0}, and the others say {1}"};
constexpr Error<unsigned, unsigned> fileNeedsNewerGo{"file-needs-newer-go",
                                                     "file requires go1.{0}, but lowgo implements go1.{1}"};
constexpr Error<> importAsInit{"import-as-init",
                               "the name init is kept for functions; import the package under another"};
constexpr Error<StringRef, StringRef> declaredAndImported{"declared-and-imported",
                                                          "the name {0} is taken by the import of \"{1}\""};
constexpr Error<StringRef> importedTwice{"imported-twice", "two of this file's imports bring the name {0}"};
constexpr Error<StringRef, std::string> unusedImport{"unused-import",
                                                     "nothing uses the import of \"{0}\"{1}; remove it"};
constexpr Note<> importedHere{"imported here"};

/// A //go:build line cannot select a language older than this.
constexpr unsigned oldestFileVersion = 21;

/// The oldest go1.N that can satisfy a //go:build expression, or 0 if any can.
unsigned oldestVersionFor(StringRef constraint) {
  const auto versionOf = [](StringRef tag, bool isNegated) {
    unsigned version = 0;
    return !isNegated && tag.consume_front("go1.") && llvm::to_integer(tag, version, 10) ? version : 0;
  };
  return costOfConstraint(constraint, versionOf).value_or(0);
}

} // namespace

void Checker::enterFile(FileScope &scope, Importer importer) {
  File &file = *scope.file;
  const unsigned bound = oldestVersionFor(file.buildConstraint);
  file.languageVersion = bound != 0 ? std::max(bound, oldestFileVersion) : options.languageVersion;
  if (bound > latestLanguageVersion)
    report(file.packageName, fileNeedsNewerGo, bound, latestLanguageVersion);
  if (file.packageName->isBlank())
    report(file.packageName, blankPackageName);
  else if (file.packageName->text != package.name)
    report(file.packageName, mixedPackages, file.packageName->text, package.name);
  for (const ImportDecl *decl : file.imports)
    declareImport(scope, *decl, importer);
}

void Checker::declareImport(FileScope &scope, const ImportDecl &decl, Importer importer) {
  const Package *imported = decl.path == "unsafe" ? &context.unsafePackage() : importer(decl);
  if (imported == nullptr || imported->hasErrors) {
    imported = nullptr;
    package.hasErrors = true;
  } else if (!llvm::is_contained(package.imports, imported) && imported != &context.unsafePackage()) {
    package.imports.push_back(imported);
  }
  scope.importsUnsafe |= decl.path == "unsafe";
  scope.importsEmbed |= decl.path == "embed";

  Name implicit;
  implicit.pos = decl.pathPos;
  implicit.text =
      imported != nullptr ? StringRef(imported->name) : decl.path.substr(decl.path.rfind('/') + 1);
  auto *object = newObject<PackageName>(decl.name != nullptr ? *decl.name : implicit);
  object->imported = imported;
  object->isUsed = imported == nullptr || object->name == "_" || object->name == "init";
  scope.imports.push_back({&decl, object});

  const auto declare = [&](Object *member) {
    if (!scope.names.try_emplace(member->name, member).second)
      report(decl.pos, importedTwice, member->name);
  };
  if (object->name == "init") {
    report(decl.pos, importAsInit);
  } else if (object->name == "." && imported == nullptr) {
    scope.hasFailedDotImport = true;
  } else if (object->name == ".") {
    scope.dotImports[imported] = object;
    for (Object *member : llvm::make_second_range(imported->scope))
      if (isExported(member->name))
        declare(member);
  } else if (object->name != "_") {
    declare(object);
  }
}

void Checker::checkImportsAgainstPackage(const FileScope &scope) {
  for (const auto &[name, object] : scope.names) {
    const Object *declared = package.lookup(name);
    if (declared == nullptr)
      continue;
    const auto *import =
        isa<PackageName>(object) ? cast<PackageName>(object) : scope.dotImports.lookup(object->package);
    if (import->imported != nullptr)
      report(declared->pos, declaredAndImported, name, import->imported->path)
          .note(import->pos, importedHere);
  }
}

void Checker::reportUnusedImports(const FileScope &scope) {
  if (scope.hasReplacedDecls)
    return;
  for (const auto &[decl, object] : scope.imports) {
    if (object->isUsed)
      continue;
    const bool isRenamed =
        object->name != "." && object->name != decl->path.substr(decl->path.rfind('/') + 1);
    report(decl->pos, unusedImport, decl->path, isRenamed ? " as " + object->name.str() : "");
  }
}

} // namespace lowgo::check
