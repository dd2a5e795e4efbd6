#include "packages/Modules.h"

#include "packages/Distribution.h"
#include "packages/GoEnvironment.h"
#include "packages/Paths.h"
#include "packages/Versions.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace lowgo::packages {
namespace {

using llvm::StringRef;
using llvm::sys::path::parent_path;

/// Older versions of the go command did not list requirements reliably in modules.txt.
constexpr unsigned firstVersionWithVendorCheck = 14;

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

/// `go work vendor` marks its list, and each kind of vendor folder serves only its own kind of build.
bool hasVendorList(StringRef folder, bool isWorkspace) {
  std::string list = joinPath(folder, "modules.txt");
  return llvm::sys::fs::exists(list) && readText(list).starts_with("## workspace") == isWorkspace;
}

/// From `PATH VERSION`, which `=> PATH [VERSION]` may follow.
Module vendoredModule(StringRef vendorFolder, llvm::ArrayRef<StringRef> words) {
  Module module{words[0].str(), joinPath(vendorFolder, words[0]), words[1].str(), ModFile().languageVersion};
  module.isVendored = true;
  if (words.size() > 3)
    module.replacement = {words[3].str(), words.size() > 4 ? words[4].str() : ""};
  return module;
}

llvm::Error missingModule(const Module &module) {
  if (module.replacement && module.replacement->version.empty())
    return llvm::createStringError("module " + module.path + " is replaced by " + module.replacement->path +
                                   ", but there is no folder " + module.folder);
  return llvm::createStringError("module " + module.path + " " + module.version + " is not in " +
                                 module.folder + "; get it with `go mod download " + module.path + "`");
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

llvm::Expected<Modules> Modules::around(StringRef folder, Vendoring vendoring) {
  Modules result;
  if (llvm::Error error = findWorkFile(folder).moveInto(result.workFile))
    return error;
  bool isWorkspace = !result.workFile.empty();
  ModFile work;
  if (isWorkspace)
    if (llvm::Error error = ModFile::read(result.workFile).moveInto(work))
      return error;

  std::vector<std::string> folders = work.usedFolders;
  if (auto modFile = findAbove(folder, "go.mod")) {
    std::erase(folders, parent_path(*modFile));
    folders.emplace(folders.begin(), parent_path(*modFile));
  }
  std::vector<ModFile> mains;
  if (llvm::Error error = result.addLocalModules(folders, mains))
    return error;
  if (mains.empty())
    return result;
  if (isWorkspace)
    result.debugSettings = {"default=go1." + std::to_string(work.languageVersion)};
  llvm::append_range(result.debugSettings, (isWorkspace ? work : mains.front()).debugSettings);

  std::string vendor = joinPath(isWorkspace ? parent_path(result.workFile) : folders.front(), "vendor");
  if (vendoring == Vendoring::Always ||
      (vendoring == Vendoring::IfPresent && hasVendorList(vendor, isWorkspace))) {
    if (llvm::Error error = result.addVendoredModules(vendor, mains))
      return error;
    return result;
  }
  Requirements requirements(work, mains);
  for (const ModFile::Reference &required : requirements.select()) {
    result.modules.push_back({required.path, requirements.folderOf(required), required.version});
    if (const ModFile::Replacement *replacement = requirements.replacementOf(required))
      result.modules.back().replacement = replacement->to;
  }
  return result;
}

llvm::Error Modules::addLocalModules(llvm::ArrayRef<std::string> folders, std::vector<ModFile> &files) {
  for (const std::string &folder : folders) {
    std::string path = joinPath(folder, "go.mod");
    if (!isModuleRoot(folder))
      return llvm::createStringError(workFile + " uses " + folder + ", which has no go.mod");
    if (llvm::Error error = ModFile::read(path).moveInto(files.emplace_back()))
      return error;
    const ModFile &file = files.back();
    if (file.modulePath.empty())
      return llvm::createStringError(path + ": there is no module line");
    modules.push_back({file.modulePath, folder, "", file.languageVersion, std::nullopt, file.ignoredFolders});
    llvm::append_range(tools, file.tools);
  }
  return llvm::Error::success();
}

/// modules.txt has a line `# PATH VERSION` for each module, and may follow it with `## explicit; go 1.N`.
llvm::Error Modules::addVendoredModules(StringRef folder, llvm::ArrayRef<ModFile> mains) {
  std::string list = readText(joinPath(folder, "modules.txt"));
  if (llvm::Error error = checkEncoding(joinPath(folder, "modules.txt"), list))
    return error;
  for (StringRef line : llvm::split(list, '\n')) {
    auto words = wordsOf(line);
    if (words.size() > 2 && words[0] == "#" && words[2] != "=>") {
      // A workspace lists each version that its modules require, and the selected one last.
      if (modules.back().isVendored && modules.back().path == words[1])
        modules.pop_back();
      if (!llvm::is_contained(llvm::map_range(mains, std::mem_fn(&ModFile::modulePath)), words[1]))
        modules.push_back(vendoredModule(folder, llvm::ArrayRef(words).drop_front()));
    } else if (words.size() > 2 && words[0] == "##" && modules.back().isVendored) {
      modules.back().languageVersion =
          parseLanguageVersion(words.back()).value_or(modules.back().languageVersion);
    }
  }
  if (!workFile.empty() || mains.front().languageVersion < firstVersionWithVendorCheck)
    return llvm::Error::success();
  for (const ModFile::Reference &required : mains.front().requirements)
    if (auto vendored = std::ranges::find(modules, required.path, &Module::path);
        vendored == modules.end() || vendored->version != required.version)
      return llvm::createStringError("go.mod requires " + required.path + " " + required.version +
                                     ", which is not in " + folder +
                                     "; run `go mod vendor`, or pass -mod=mod to use the module cache");
  return llvm::Error::success();
}

llvm::Expected<Place> Modules::placeIn(Module &module, StringRef importPath) {
  if (module.languageVersion == 0) {
    if (!llvm::sys::fs::is_directory(module.folder))
      return missingModule(module);
    auto file = ModFile::read(joinPath(module.folder, "go.mod"), ModFile::Role::Dependency);
    if (!file)
      return file.takeError();
    module.languageVersion = file->languageVersion;
    module.ignoredFolders = file->ignoredFolders;
  }
  std::string folder = joinPath(module.folder, importPath.drop_front(module.path.size()).ltrim('/'));
  if (module.isVendored && !llvm::sys::fs::is_directory(folder))
    return llvm::createStringError("there is no folder " + folder + "; add it with `go mod vendor`");
  return Place{importPath.str(), folder, module.languageVersion, &module};
}

/// Modules may nest. The one with the longest path wins, unless only another has the package.
llvm::Expected<std::optional<Place>> Modules::find(StringRef importPath) {
  std::vector<Module *> candidates;
  for (Module &module : modules)
    if (pathWithin(module.path, importPath))
      candidates.push_back(&module);
  if (candidates.empty())
    return std::nullopt;
  std::ranges::sort(candidates, std::greater(), [](const Module *module) { return module->path.size(); });
  auto provider = std::ranges::find_if(candidates, [&](const Module *module) {
    StringRef rest = importPath.drop_front(module->path.size()).ltrim('/');
    return candidates.size() == 1 || (hasGoFiles(joinPath(module->folder, rest)) &&
                                      importPathOf(joinPath(module->folder, rest)) == importPath);
  });
  return placeIn(provider == candidates.end() ? *candidates.front() : **provider, importPath);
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
