#include "packages/GoPath.h"

#include "check/Check.h"
#include "packages/GoEnvironment.h"
#include "packages/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace lowgo::packages {

using llvm::StringRef;
using llvm::sys::path::parent_path;

std::optional<GoPath> GoPath::ifChosen(StringRef folder) {
  std::string modules = goSetting("GO111MODULE");
  if (modules != "off" && (modules != "auto" || findAbove(folder, "go.mod") || findAbove(folder, "go.work")))
    return std::nullopt;
  GoPath path;
  for (const std::string &root : goPathFolders())
    path.sourceFolders.push_back(joinPath(root, "src"));
  return path;
}

std::optional<Place> GoPath::lookUp(StringRef path) const {
  for (const std::string &source : sourceFolders)
    if (std::string folder = joinPath(source, path); hasGoFiles(folder))
      return Place{path.str(), folder, check::latestLanguageVersion};
  return std::nullopt;
}

/// x/v2/y lies in x/y if x has a go.mod for the module x/v2.
std::optional<Place> GoPath::lookUpWithoutMajorVersion(StringRef importPath) const {
  for (StringRef module = importPath; !module.empty(); module = parent_path(module)) {
    if (!isMajorVersion(llvm::sys::path::filename(module)))
      continue;
    auto place = lookUp((parent_path(module) + importPath.drop_front(module.size())).str());
    auto modFile = place ? findAbove(place->folder, "go.mod") : std::nullopt;
    auto file =
        modFile ? llvm::expectedToOptional(ModFile::read(*modFile, ModFile::Role::Dependency)) : std::nullopt;
    if (file && file->modulePath == module)
      return place;
  }
  return std::nullopt;
}

std::optional<Place> GoPath::findVendored(StringRef importPath, StringRef importerFolder) const {
  for (const std::string &source : sourceFolders)
    for (StringRef above = importerFolder; !above.empty() && pathWithin(source, above);
         above = parent_path(above))
      if (const std::string folder = joinPath(joinPath(above, "vendor"), importPath); hasGoFiles(folder))
        return placeOf(folder);
  return std::nullopt;
}

llvm::Expected<Place> GoPath::find(StringRef importPath) const {
  if (auto place = lookUp(importPath))
    return *place;
  if (auto place = lookUpWithoutMajorVersion(importPath))
    return *place;
  return llvm::createStringError("it is not in the standard library, nor, with modules turned off, in " +
                                 llvm::join(sourceFolders, " or "));
}

std::optional<Place> GoPath::placeOf(StringRef folder) const {
  for (const std::string &source : sourceFolders)
    if (auto path = pathWithin(source, folder); path && !path->empty())
      return Place{path->str(), folder.str(), check::latestLanguageVersion};
  return std::nullopt;
}

} // namespace lowgo::packages
