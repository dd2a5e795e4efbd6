#include "packages/Workspace.h"

#include "check/Check.h"
#include "packages/Paths.h"

#include "llvm/ADT/StringExtras.h"

namespace lowgo::packages {

using llvm::StringRef;
using llvm::sys::fs::is_directory;

namespace {

std::string whyNotFound(const Workspace &workspace, StringRef importPath) {
  const Module *main = workspace.modules.main();
  if (hasStandardForm(importPath) && workspace.distribution.root.empty())
    return workspace.distribution.problem;
  if (hasStandardForm(importPath))
    return "it is not in the standard library" + (main ? " or in module " + main->path : "");
  if (!main)
    return "there is no go.mod to say which module provides it";
  return "no module in " + joinPath(main->folder, "go.mod") + " provides it; add one with `go mod tidy`";
}

} // namespace

llvm::Expected<Workspace> Workspace::open(StringRef home, llvm::ArrayRef<std::string> inputs, Tags tags,
                                          Vendoring vendoring) {
  const std::string folder = folderOfInputs(inputs);
  Workspace workspace{home.str(), std::move(tags), Distribution::find(home, folder), {}, {}};
  if (const std::string here = absolute("."); here != folder)
    if (!llvm::errorToBool(workspace.enter(here, vendoring)) && workspace.serves(inputs))
      return workspace;
  if (llvm::Error error = workspace.enter(folder, vendoring))
    return error;
  return workspace;
}

llvm::Error Workspace::enter(StringRef folder, Vendoring vendoring) {
  goPath = GoPath::ifChosen(folder);
  if (!goPath)
    return Modules::around(folder, vendoring, distribution).moveInto(modules);
  modules = Modules();
  modules.debugSettings = {"default=go" + ModFile().go.text()};
  return llvm::Error::success();
}

std::string Workspace::overlayOf(const Target &target) const {
  const std::string rooted = "/" + target.path;
  const StringRef original = StringRef(rooted).rsplit("/vendor/").second;
  const StringRef path = original.empty() ? StringRef(target.path) : original;
  // A module's package may have the path of one in the library, as example.com/vendor/os would here.
  if (hasStandardForm(path) && !target.isStandard)
    return "";
  return joinPath(joinPath(home, "go/overlay"), path);
}

Target Workspace::standardTarget(StringRef importPath) const {
  std::string source = importPath == "runtime" ? joinPath(home, "go") : joinPath(distribution.root, "src");
  return {{importPath.str(), joinPath(source, importPath), check::latestLanguageVersion}, true};
}

Target Workspace::findStandard(StringRef importPath, StringRef importerPath) const {
  StringRef vendor = importerPath.starts_with("cmd/") ? "cmd/vendor" : "vendor";
  return standardTarget(hasStandardForm(importPath) ? importPath.str() : joinPath(vendor, importPath));
}

llvm::Expected<Target> Workspace::find(StringRef importPath, StringRef importerFolder) {
  if (isFolderPath(importPath))
    return llvm::createStringError(
        "import paths cannot be relative or absolute; use the package's path in its module");
  if (llvm::any_of(llvm::split(importPath, '/'), isFolderPath) ||
      importPath.find_first_of(StringRef("\\:\0", 3)) != StringRef::npos)
    return llvm::createStringError("the import path is malformed");
  if (importPath == "runtime")
    return standardTarget(importPath);
  if (auto vendored = goPath ? goPath->findVendored(importPath, importerFolder) : std::nullopt)
    return Target{*vendored};
  auto place = modules.find(importPath);
  if (!place)
    return place.takeError();
  if (hasStandardForm(importPath) && !distribution.root.empty()) {
    Target target = standardTarget(importPath);
    if (*place || goPath ? hasGoFiles(target.folder) : is_directory(target.folder)) {
      // The distribution's commands are a module too.
      if (*place && hasGoFiles((*place)->folder) &&
          !llvm::sys::fs::equivalent((*place)->folder, target.folder))
        return ambiguousImport(target.folder, (*place)->folder);
      return target;
    }
  }
  if (*place)
    return Target{**place};
  if (goPath) {
    auto found = goPath->find(importPath);
    if (!found)
      return found.takeError();
    return Target{*found};
  }
  return llvm::createStringError(whyNotFound(*this, importPath));
}

llvm::Expected<Target> Workspace::targetInFolder(const std::string &folder) {
  if (auto path = pathWithin(joinPath(distribution.root, "src"), folder); path && !distribution.root.empty())
    return standardTarget(*path);
  if (auto path = modules.importPathOf(folder))
    return find(*path);
  if (auto place = goPath ? goPath->placeOf(folder) : std::nullopt)
    return Target{*place};
  if (auto modFile = findAbove(folder, "go.mod"); modFile && !goPath)
    return llvm::createStringError(folder + " belongs to " + *modFile +
                                   (modules.workFile.empty()
                                        ? ", and one command builds one main module"
                                        : ", which " + modules.workFile +
                                              " does not use; add it with `go work use`, or set GOWORK=off"));
  return Target{{unnamedPackagePath.str(), folder, check::latestLanguageVersion}};
}

} // namespace lowgo::packages
