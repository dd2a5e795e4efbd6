#include "packages/Modules.h"

#include "packages/Distribution.h"
#include "packages/ModFile.h"
#include "packages/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

namespace lowgo::packages {
namespace {

using llvm::StringRef;
using llvm::sys::path::parent_path;

std::string environment(StringRef name) { return llvm::sys::Process::GetEnv(name).value_or(""); }

std::string moduleCacheFolder(const ModFile::Reference &module) {
  std::string cache = environment("GOMODCACHE");
  if (cache.empty()) {
    std::string first = StringRef(environment("GOPATH")).split(':').first.str();
    cache = joinPath(first.empty() ? joinPath(environment("HOME"), "go") : first, "pkg/mod");
  }
  std::string escaped;
  for (char letter : module.path + "@" + module.version)
    escaped += llvm::isUpper(letter) ? std::string{'!', llvm::toLower(letter)} : std::string{letter};
  return joinPath(cache, escaped);
}

void replaceIn(std::vector<Module> &modules, const ModFile &file) {
  for (const auto &[from, to] : file.replacements)
    for (Module &module : modules)
      if (!module.version.empty() && module.path == from.path &&
          (from.version.empty() || from.version == module.version))
        module.folder = to.version.empty() ? to.path : moduleCacheFolder(to);
}

} // namespace

llvm::Expected<Modules> Modules::around(StringRef folder) {
  Modules result;
  auto modFile = findAbove(folder, "go.mod");
  auto workFile = environment("GOWORK") == "off" ? std::nullopt : findAbove(folder, "go.work");
  if (modFile)
    if (llvm::Error error = result.addLocalModule(parent_path(*modFile)))
      return error;
  if (workFile)
    if (llvm::Error error = result.addWorkspace(*workFile))
      return error;
  if (workFile || modFile)
    result.useVendorFolder(joinPath(parent_path(workFile ? *workFile : *modFile), "vendor"));
  return result;
}

llvm::Error Modules::addLocalModule(StringRef folder) {
  std::string path = joinPath(folder, "go.mod");
  auto file = ModFile::read(path);
  if (!file)
    return file.takeError();
  if (file->modulePath.empty())
    return llvm::createStringError(path + ": there is no module line");
  std::erase_if(modules, [&](const Module &module) { return module.path == file->modulePath; });
  if (modules.empty())
    settings = file->debugSettings;
  modules.push_back({file->modulePath, folder.str(), "", file->languageVersion});
  for (const ModFile::Reference &required : file->requirements) {
    auto known = std::ranges::find(modules, required.path, &Module::path);
    Module module{required.path, moduleCacheFolder(required), required.version};
    if (known == modules.end())
      modules.push_back(module);
    else if (!known->version.empty() && StringRef(known->version).compare_numeric(required.version) < 0)
      *known = module;
  }
  replaceIn(modules, *file);
  return llvm::Error::success();
}

llvm::Error Modules::addWorkspace(StringRef path) {
  auto file = ModFile::read(path);
  if (!file)
    return file.takeError();
  for (const std::string &folder : file->usedFolders)
    if (!main() || folder != main()->folder)
      if (llvm::Error error = addLocalModule(folder))
        return error;
  replaceIn(modules, *file);
  return llvm::Error::success();
}

/// modules.txt has a line `# PATH VERSION` for each module, and may follow it with `## explicit; go 1.N`.
void Modules::useVendorFolder(StringRef folder) {
  std::string list = readText(joinPath(folder, "modules.txt"));
  auto current = modules.end();
  for (StringRef line : llvm::split(list, '\n')) {
    auto words = wordsOf(line);
    if (words.size() > 2 && words[0] == "#" && words[2] != "=>") {
      std::erase_if(modules, [&](const Module &module) { return module.path == words[1]; });
      current = modules.insert(modules.end(), {words[1].str(), joinPath(folder, words[1]), words[2].str()});
    } else if (words.size() > 2 && words[0] == "##" && current != modules.end()) {
      current->languageVersion = parseLanguageVersion(words.back()).value_or(0);
    }
  }
}

llvm::Expected<std::optional<Place>> Modules::find(StringRef importPath) {
  Module *best = nullptr;
  for (Module &module : modules)
    if (pathWithin(module.path, importPath) && (!best || module.path.size() > best->path.size()))
      best = &module;
  if (!best)
    return std::nullopt;
  if (best->languageVersion == 0) {
    if (!llvm::sys::fs::is_directory(best->folder))
      return llvm::createStringError("module " + best->path + " " + best->version + " is not in " +
                                     best->folder + "; get it with `go mod download` or `go mod vendor`");
    auto file = ModFile::read(joinPath(best->folder, "go.mod"));
    if (!file)
      return file.takeError();
    best->languageVersion = file->languageVersion;
  }
  StringRef rest = importPath.drop_front(best->path.size()).ltrim('/');
  return Place{importPath.str(), joinPath(best->folder, rest), best->languageVersion};
}

std::optional<std::string> Modules::importPathOf(StringRef folder) const {
  auto modFile = findAbove(folder, "go.mod");
  for (const Module &module : modules)
    if (auto rest = pathWithin(module.folder, folder);
        rest && modFile && parent_path(*modFile) == module.folder)
      return joinPath(module.path, *rest);
  return std::nullopt;
}

} // namespace lowgo::packages
