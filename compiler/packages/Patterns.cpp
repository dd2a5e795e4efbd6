// From the inputs on a command line to the packages that they name.
#include "check/Check.h"
#include "diagnostics/Diagnostics.h"
#include "packages/Paths.h"
#include "packages/Workspace.h"
#include "source/FileSet.h"
#include "syntax/Parse.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace lowgo::packages {
namespace {

using llvm::StringRef;
using llvm::sys::path::parent_path;

bool isGoFile(StringRef input) { return input.ends_with(".go") && !llvm::sys::fs::is_directory(input); }

/// The part of a pattern before the element with its first `...`.
StringRef fixedPart(StringRef pattern) {
  size_t dots = pattern.find("...");
  return dots == StringRef::npos ? pattern : pattern.take_front(pattern.rfind('/', dots) + 1).rtrim('/');
}

/// `...` matches anything, and a final `/...` matches nothing as well.
llvm::Regex wildcardMatcher(StringRef pattern) {
  bool takesParent = pattern.consume_back("/...");
  std::vector<std::string> parts;
  for (StringRef part : llvm::split(pattern, "..."))
    parts.push_back(llvm::Regex::escape(part));
  return {"^" + llvm::join(parts, ".*") + (takesParent ? "(/.*)?$" : "$")};
}

/// Adds `folder` and those below it, where they have Go files.
void collectFolders(const std::string &folder, bool withVendor, bool withOtherModules,
                    std::vector<std::string> &folders) {
  if (hasGoFiles(folder))
    folders.push_back(folder);
  for (const FolderEntry &entry : listFolder(folder)) {
    const std::string child = joinPath(folder, entry.name);
    if (!entry.mayHoldPackages() || (!withOtherModules && isModuleRoot(child)))
      continue;
    if (entry.name != "vendor" || withVendor)
      collectFolders(child, withVendor, withOtherModules, folders);
    else if (hasGoFiles(child)) // A package may be called vendor.
      folders.push_back(child);
  }
}

std::vector<std::string> patternsOfLocalModules(const Modules &modules) {
  std::vector<std::string> patterns;
  for (const Module &module : modules.all())
    if (module.version.empty())
      patterns.push_back(joinPath(module.folder, "..."));
  return patterns;
}

bool matchesNoWildcard(const Target &target) {
  bool isDocumentation = target.isStandard && (target.path == "builtin" || target.path == "unsafe");
  return isDocumentation || (target.module && target.module->ignores(target.folder));
}

/// Named files belong to no module, so they have the latest language version wherever they lie.
llvm::Expected<Target> targetOfFiles(llvm::ArrayRef<std::string> files) {
  Target target{
      {unnamedPackagePath.str(), absolute(parent_path(files.front())), check::latestLanguageVersion}};
  for (const std::string &file : files) {
    const std::string path = absolute(file);
    if (!isGoFile(file) || parent_path(path) != target.folder)
      return llvm::createStringError("named files must be .go files in one folder: " + file);
    if (llvm::is_contained(target.files, path))
      return llvm::createStringError(file + " is named twice");
    target.files.push_back(path);
  }
  // `*.go` also names the files that the go command passes over.
  const auto isHidden = [](StringRef path) { return isHiddenName(llvm::sys::path::filename(path)); };
  if (!llvm::all_of(target.files, isHidden))
    std::erase_if(target.files, isHidden);
  return target;
}

/// Faults in the file are reported when it is loaded.
std::vector<std::string> importsOf(const std::string &path) {
  source::FileSet files;
  diagnostics::Diagnostics foundAgainLater(files);
  std::vector<std::string> paths;
  // A pipe can be read only once.
  const std::string text = llvm::sys::fs::is_regular_file(path) ? readText(path) : "";
  if (auto file = files.add(path, llvm::MemoryBuffer::getMemBuffer(text, path))) {
    const auto header = syntax::parseFile(**file, syntax::ParseMode::Header, foundAgainLater);
    for (const syntax::ImportDecl *import : header->imports)
      paths.push_back(import->path.str());
  }
  return paths;
}

} // namespace

std::string folderOfInputs(llvm::ArrayRef<std::string> inputs) {
  if (!inputs.empty() && isGoFile(inputs.front()))
    return absolute(parent_path(inputs.front()));
  return absolute(!inputs.empty() && isFolderPath(inputs.front()) ? fixedPart(inputs.front()) : ".");
}

/// Whether the first input lies in one of the modules or, for files, all that they import does.
bool Workspace::serves(llvm::ArrayRef<std::string> inputs) {
  const std::string folder = folderOfInputs(inputs);
  if (!isGoFile(inputs.front()))
    return goPath ? goPath->placeOf(folder).has_value() : modules.importPathOf(folder).has_value();
  return llvm::all_of(inputs, [&](const std::string &file) {
    return llvm::all_of(importsOf(file), [&](const std::string &path) {
      const std::optional<Target> target = llvm::expectedToOptional(find(path, folder));
      return target && hasGoFiles(target->folder);
    });
  });
}

/// The folders below which the packages that match `pattern` lie.
llvm::Expected<std::vector<std::string>> Workspace::searchRoots(StringRef pattern) {
  std::vector<std::string> roots;
  StringRef start = pattern == "std" ? "" : fixedPart(pattern);
  if (isFolderPath(pattern)) {
    roots.push_back(absolute(start));
    for (const Module &module : modules.all())
      if (module.version.empty() && module.folder != roots[0] && pathWithin(roots[0], module.folder))
        roots.push_back(module.folder);
    return roots;
  }
  if (!distribution.root.empty() && hasStandardForm(start))
    roots.push_back(joinPath(joinPath(distribution.root, "src"), start));
  else if (pattern == "std")
    return llvm::createStringError(distribution.problem);
  if (pattern == "std")
    return roots;
  if (goPath)
    for (const std::string &source : goPath->sourceFolders)
      roots.push_back(joinPath(source, start));
  for (const Module &module : modules.all()) {
    std::optional<StringRef> inside = pathWithin(module.path, start);
    if (!inside && !start.empty() && !pathWithin(start, module.path))
      continue;
    if (!module.isVendored && !module.version.empty())
      if (llvm::Error error = modules.find(module.path).takeError())
        return llvm::createStringError("pattern " + pattern + ": " + llvm::toString(std::move(error)));
    roots.push_back(joinPath(module.folder, inside.value_or("")));
  }
  return roots;
}

llvm::Error Workspace::expandWildcard(StringRef pattern, std::vector<Target> &targets) {
  auto roots = searchRoots(pattern);
  if (!roots)
    return roots.takeError();
  bool isStd = pattern == "std";
  bool byFolder = isFolderPath(pattern);
  std::vector<std::string> folders;
  for (const std::string &root : *roots)
    collectFolders(root, isStd, goPath && !isStd, folders);
  llvm::Regex matcher = wildcardMatcher(isStd ? "..." : byFolder ? absolute(pattern) : pattern.str());
  for (const std::string &folder : folders) {
    auto target = targetInFolder(folder);
    if (!target)
      return target.takeError();
    target->fromWildcard = true;
    if (!matchesNoWildcard(*target) && matcher.match(byFolder ? folder : target->path))
      targets.push_back(std::move(*target));
  }
  return llvm::Error::success();
}

llvm::Error Workspace::expandInput(StringRef input, std::vector<Target> &targets) {
  if (input == "work" || input == "tool") {
    for (const std::string &member : input == "tool" ? modules.tools : patternsOfLocalModules(modules))
      if (llvm::Error error = expandInput(member, targets))
        return error;
    return llvm::Error::success();
  }
  if (input == "all")
    return llvm::createStringError("the pattern all is not supported; ./... names the module's own packages");
  if (!isFolderPath(input) && input.contains('@'))
    return llvm::createStringError(input + ": lowgo downloads nothing, so an input cannot name a version");
  if (input == "std" || input.contains("..."))
    return expandWildcard(input, targets);

  auto target = isFolderPath(input) ? targetInFolder(absolute(input)) : find(input.rtrim('/'));
  if (!target) {
    const bool mayMeanFolder = !isFolderPath(input) && llvm::sys::fs::is_directory(input);
    const std::string advice = mayMeanFolder ? "; for the folder, write ./" + input.str() : "";
    return llvm::createStringError("cannot find package " + input + ": " +
                                   llvm::toString(target.takeError()) + advice);
  }
  targets.push_back(std::move(*target));
  return llvm::Error::success();
}

llvm::Expected<std::vector<Target>> Workspace::expand(llvm::ArrayRef<std::string> inputs) {
  if (inputs.empty())
    return expand({"."});
  std::vector<Target> targets;
  if (llvm::any_of(inputs, isGoFile)) {
    if (llvm::Error error = targetOfFiles(inputs).moveInto(targets.emplace_back()))
      return error;
    return targets;
  }
  for (StringRef input : inputs)
    if (llvm::Error error = expandInput(input, targets))
      return error;
  llvm::StringSet<> seen;
  std::erase_if(targets, [&](const Target &target) { return !seen.insert(target.folder).second; });
  return targets;
}

} // namespace lowgo::packages
