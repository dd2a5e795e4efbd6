#include "packages/Modules.h"

#include "check/Check.h"
#include "packages/DebugSettings.h"
#include "packages/GoEnvironment.h"
#include "packages/Paths.h"
#include "packages/Vendor.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace lowgo::packages {
namespace {

using llvm::StringRef;
using llvm::sys::path::parent_path;

/// Before it, a package in the vendor folder counted even if modules.txt did not list it.
constexpr unsigned firstVersionWithListedPackages = 23;

/// Empty if there is none.
llvm::Expected<std::string> findWorkFile(StringRef folder) {
  std::string chosen = goSetting("GOWORK");
  if (chosen == "off")
    return "";
  if (chosen.empty() || chosen == "auto")
    return findAbove(folder, "go.work").value_or("");
  if (!llvm::sys::fs::is_regular_file(chosen))
    return llvm::createStringError("GOWORK names " + chosen + ", which is not a file");
  return absolute(chosen);
}

std::string folderIn(const Module &module, StringRef importPath) {
  return joinPath(module.folder, importPath.drop_front(module.path.size()).ltrim('/'));
}

/// The go.mod of another module inside `module`, if `folder` belongs to that one.
std::optional<std::string> nestedModFile(const Module &module, StringRef folder) {
  for (; folder.size() > module.folder.size(); folder = parent_path(folder))
    if (isModuleRoot(folder))
      return joinPath(folder, "go.mod");
  return std::nullopt;
}

bool provides(const Module &module, StringRef importPath) {
  const std::string folder = folderIn(module, importPath);
  return hasGoFiles(folder) && !nestedModFile(module, folder);
}

} // namespace

/// A pattern that starts with ./ is a path from the module's folder, and any other matches at any depth.
bool Module::ignores(StringRef packageFolder) const {
  std::optional<StringRef> inside = pathWithin(folder, packageFolder);
  return inside && llvm::any_of(ignoredFolders, [&](StringRef pattern) {
           if (pattern.consume_front("./"))
             return pathWithin(pattern, *inside).has_value();
           return StringRef(("/" + *inside + "/").str()).contains(("/" + pattern.trim('/') + "/").str());
         });
}

llvm::Error ambiguousImport(StringRef oneFolder, StringRef otherFolder) {
  return llvm::createStringError("the path is ambiguous: both " + oneFolder + " and " + otherFolder +
                                 " have such a package");
}

llvm::Expected<Modules> Modules::around(StringRef folder, Vendoring vendoring,
                                        const Distribution &distribution) {
  Modules result;
  result.requirements.newest = distribution.release();
  if (llvm::Error error = findWorkFile(folder).moveInto(result.workFile))
    return error;
  if (llvm::Error error = result.addLocalModules(folder))
    return error;
  if (result.modules.empty())
    return result;
  if (llvm::Error error = result.requirements.checkAgreement())
    return error;
  if (llvm::Error error = result.takeDebugSettings(distribution))
    return error;

  const std::string vendor = joinPath(
      result.workFile.empty() ? StringRef(result.main()->folder) : parent_path(result.workFile), "vendor");
  const bool usesVendor = vendoring == Vendoring::IfPresent
                              ? VendorList::isUsedByDefault(vendor, result.requirements)
                              : vendoring == Vendoring::Always;
  if (llvm::Error error = usesVendor ? result.addVendoredModules(vendor) : result.addRequiredModules())
    return error;
  return result;
}

/// The module around `folder` comes first. A workspace has only those that it uses.
llvm::Error Modules::addLocalModules(StringRef folder) {
  const std::string around = parent_path(findAbove(folder, "go.mod").value_or("")).str();
  std::vector<std::string> folders;
  if (!workFile.empty()) {
    ModFile &work = requirements.work.emplace();
    if (llvm::Error error =
            ModFile::read(workFile, ModFile::Role::Workspace, requirements.newest).moveInto(work))
      return error;
    folders = work.usedFolders;
    if (const auto own = std::ranges::find(folders, around); own != folders.end())
      std::rotate(folders.begin(), own, own + 1);
  } else if (!around.empty()) {
    folders = {around};
  }
  for (const std::string &root : folders) {
    const std::string path = joinPath(root, "go.mod");
    if (!isModuleRoot(root))
      return llvm::createStringError(workFile + " uses " + root + ", which has no go.mod");
    ModFile &file = requirements.mains.emplace_back();
    if (llvm::Error error = ModFile::read(path, ModFile::Role::Main, requirements.newest).moveInto(file))
      return error;
    if (file.modulePath.empty())
      return llvm::createStringError(path + ": there is no module line");
    modules.push_back({file.modulePath, root, "", file.go.language, std::nullopt, file.ignoredFolders});
    llvm::append_range(tools, file.tools);
  }
  return llvm::Error::success();
}

llvm::Error Modules::takeDebugSettings(const Distribution &distribution) {
  const ModFile &file = requirements.governing();
  debugSettings = {"default=go" + file.go.text()};
  for (const std::string &setting : file.debugSettings) {
    if (llvm::Error error = checkDebugSetting(distribution, setting))
      return llvm::createStringError((workFile.empty() ? joinPath(main()->folder, "go.mod") : workFile) +
                                     ": godebug " + setting + ": " + llvm::toString(std::move(error)));
    debugSettings.push_back(setting);
  }
  return llvm::Error::success();
}

llvm::Error Modules::addVendoredModules(const std::string &folder) {
  auto list = VendorList::read(folder, requirements);
  if (!list)
    return list.takeError();
  vendorFolder = folder;
  for (const auto &[module, entry] : list->entries) {
    if (entry.packages.empty())
      continue;
    for (const std::string &package : entry.packages)
      moduleOfVendored[package] = modules.size();
    modules.push_back({module.path, joinPath(folder, module.path), module.version, entry.languageVersion,
                       entry.replacement});
    modules.back().isVendored = true;
  }
  return llvm::Error::success();
}

llvm::Error Modules::addRequiredModules() {
  if (llvm::Error error = requirements.select())
    return error;
  for (const auto &[path, version] : requirements.selected) {
    modules.push_back({path, requirements.folderOf({path, version}), version});
    if (const ModFile::Replacement *replacement = requirements.replacementOf({path, version}))
      modules.back().replacement = replacement->to;
  }
  return llvm::Error::success();
}

llvm::Expected<Place> Modules::placeIn(Module &module, StringRef importPath) {
  if (module.languageVersion == 0) {
    auto file = requirements.use({module.path, module.version});
    if (!file)
      return file.takeError();
    module.languageVersion = file->go.language;
    module.ignoredFolders = file->ignoredFolders;
  }
  const std::string folder = folderIn(module, importPath);
  if (const std::optional<std::string> other = nestedModFile(module, folder))
    return llvm::createStringError("its folder belongs to " + *other +
                                   ", a module that is not required from there");
  return Place{importPath.str(), folder, module.languageVersion, &module};
}

std::optional<Place> Modules::findVendored(StringRef importPath) const {
  const std::string folder = joinPath(vendorFolder, importPath);
  if (vendorFolder.empty() || !hasGoFiles(folder))
    return std::nullopt;
  if (const auto listed = moduleOfVendored.find(importPath); listed != moduleOfVendored.end())
    return Place{importPath.str(), folder, modules[listed->second].languageVersion, &modules[listed->second]};
  if (requirements.governing().go.language < firstVersionWithListedPackages)
    return Place{importPath.str(), folder, check::latestLanguageVersion};
  return std::nullopt;
}

/// Modules may nest, but only one of them may have the package.
llvm::Expected<std::optional<Place>> Modules::find(StringRef importPath) {
  std::optional<Place> vendored = findVendored(importPath);
  Module *provider = nullptr;
  Module *longest = nullptr;
  for (Module &module : modules) {
    if (!pathWithin(module.path, importPath))
      continue;
    if (!longest || module.path.size() > longest->path.size())
      longest = &module;
    if (module.isVendored || !provides(module, importPath))
      continue;
    if (provider || vendored)
      return ambiguousImport(vendored ? vendored->folder : folderIn(*provider, importPath),
                             folderIn(module, importPath));
    provider = &module;
  }
  if (vendored || !longest)
    return vendored;
  if (!provider && longest->isVendored)
    return llvm::createStringError("it is not among the packages that " +
                                   joinPath(vendorFolder, "modules.txt") +
                                   " lists and has; add it with `go mod vendor`");
  return placeIn(provider ? *provider : *longest, importPath);
}

std::optional<std::string> Modules::importPathOf(StringRef folder) const {
  const Module *nearest = nullptr;
  for (const Module &module : modules)
    if (pathWithin(module.folder, folder) && (!nearest || module.folder.size() > nearest->folder.size()))
      nearest = &module;
  auto modFile = findAbove(folder, "go.mod");
  if (!nearest || (modFile && parent_path(*modFile).size() > nearest->folder.size()))
    return std::nullopt;
  return joinPath(nearest->path, folder.drop_front(nearest->folder.size()).ltrim('/'));
}

} // namespace lowgo::packages
