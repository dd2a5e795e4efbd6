#include "packages/Loader.h"

#include "packages/DebugSettings.h"
#include "packages/Embed.h"
#include "packages/Paths.h"

namespace lowgo::packages {
namespace {

using llvm::StringRef;

constexpr diagnostics::Error<StringRef, StringRef> badImport{"bad-import", "cannot import \"{0}\": {1}"};
constexpr diagnostics::Error<StringRef, StringRef> badDebugSetting{"bad-debug-setting",
                                                                   "//go:debug {0}: {1}"};
constexpr diagnostics::Note<StringRef, StringRef> importedFrom{"{0} imports {1}"};

/// The path of the packages that may import `path`, if it has an element `internal`.
std::optional<StringRef> ownerOfInternal(StringRef path) {
  for (StringRef rest = path; !rest.empty(); rest = rest.take_front(rest.rfind('/') + 1).rtrim('/'))
    if (rest == "internal" || rest.ends_with("/internal"))
      return rest.drop_back(StringRef("internal").size());
  return std::nullopt;
}

bool mayImport(const Package &importer, const Target &target) {
  auto owner = ownerOfInternal(target.path);
  if (!owner)
    return true;
  if (target.isStandard)
    return importer.isStandard;
  StringRef ownerFolder = StringRef(target.folder).drop_back(target.path.size() - owner->size());
  return pathWithin(*owner, importer.path) || pathWithin(ownerFolder, importer.folder);
}

/// A test file may override what the package sets.
void checkDebugDirectives(Package &package, const Distribution &distribution) {
  llvm::StringSet<> names;
  for (const DebugDirective &directive : package.debugDirectives) {
    const StringRef setting = directive.setting;
    if (llvm::Error error = checkDebugSetting(distribution, setting))
      package.diagnostics().report(directive.pos, badDebugSetting, setting, llvm::toString(std::move(error)));
    else if (!directive.isForTests && !names.insert(setting.split('=').first).second)
      package.diagnostics().report(directive.pos, badDebugSetting, setting, "the package sets it twice");
  }
}

} // namespace

llvm::Expected<std::vector<Package *>> Loader::load(llvm::ArrayRef<std::string> inputs) {
  auto targets = workspace.expand(inputs);
  if (!targets)
    return targets.takeError();
  std::vector<Package *> roots;
  for (const Target &target : *targets) {
    auto package = load(target);
    if (!package)
      return package.takeError();
    if (*package && !llvm::is_contained(roots, *package))
      roots.push_back(*package);
  }
  if (roots.empty())
    return llvm::createStringError("no packages match " + inputs.front());
  return roots;
}

llvm::Expected<Package *> Loader::loadPath(StringRef importPath) {
  if (workspace.distribution.root.empty() && importPath != "runtime")
    return llvm::createStringError("the program needs package " + importPath + ": " +
                                   workspace.distribution.problem);
  return load(workspace.findStandard(importPath));
}

llvm::Expected<Package *> Loader::load(const Target &target, Selection selection) {
  Place place = target;
  if (selection == Selection::ExternalTests)
    place.path += "_test";
  if (Package *known = byPath.lookup(place.path); known && known->folder == place.folder)
    return known;

  Package &package = packages.emplace_back(place, files);
  package.isStandard = package.allowsBodyless = target.isStandard;
  package.isUnderTest = selection != Selection::Ordinary;
  package.firstImporter = chain.empty() ? nullptr : chain.back().first;
  FolderReader reader(files, package, selection);
  if (llvm::Error error = target.files.empty() ? reader.addFolder(workspace.tags, workspace.overlayOf(target))
                                               : reader.addFiles(target.files))
    return error;
  if (package.files.empty()) {
    if (target.fromWildcard || package.isUnderTest)
      return nullptr;
    return llvm::createStringError(reader.whyEmpty());
  }
  byPath[place.path] = &package;
  checkDebugDirectives(package, workspace.distribution);
  loadImports(package);
  return &package;
}

llvm::Expected<Package *> Loader::loadGenerated(Place place, StringRef text) {
  Package &package = packages.emplace_back(std::move(place), files);
  if (llvm::Error error = FolderReader(files, package).addGenerated("_testmain.go", text))
    return error;
  byPath[package.path] = &package;
  loadImports(package, /*mayImportAny=*/true);
  return &package;
}

void Loader::loadImports(Package &package, bool mayImportAny) {
  for (const Import &import : package.importsWritten) {
    if (package.imported.contains(import.path))
      continue;
    chain.emplace_back(&package, &import);
    auto imported = loadImport(package, import.path, mayImportAny);
    chain.pop_back();
    if (!imported) {
      reportImport(package, import, imported.takeError());
      continue;
    }
    package.imported[import.path] = *imported;
    if (!llvm::is_contained(package.imports, *imported))
      package.imports.push_back(*imported);
  }
  resolveEmbeds(package);
}

llvm::Expected<Package *> Loader::loadImport(const Package &importer, StringRef path, bool mayImportAny) {
  if (Package *known = byPath.lookup(path); known && mayImportAny)
    return known;
  auto target = importer.isStandard ? workspace.findStandard(path, importer.path)
                                    : workspace.find(path, importer.folder);
  if (!target)
    return target.takeError();
  if (!mayImportAny && !mayImport(importer, *target))
    return llvm::createStringError("use of internal package not allowed");
  auto package = load(*target);
  if (!package)
    return package;
  auto start = std::ranges::find(chain, *package, &decltype(chain)::value_type::first);
  if (start != chain.end()) {
    std::string cycle;
    for (auto link = start; link != chain.end(); ++link)
      cycle += link->first->path + " imports ";
    return llvm::createStringError("import cycle not allowed: " + cycle + (*package)->path);
  }
  if ((*package)->isCommand())
    return llvm::createStringError("it is a program, not an importable package");
  return package;
}

void Loader::reportImport(Package &importer, const Import &import, llvm::Error error) {
  importer.lacksDependency |= workspace.modules.main() && !hasStandardForm(import.path);
  auto &diagnostic =
      importer.diagnostics().report(import.pos, badImport, import.path, llvm::toString(std::move(error)));
  for (auto [package, link] : llvm::reverse(chain))
    diagnostic.note(link->pos, importedFrom, package->path, link->path);
}

} // namespace lowgo::packages
