#include "packages/Workspace.h"

#include "check/Check.h"
#include "packages/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace lowgo::packages {
namespace {

using llvm::StringRef;
using llvm::sys::fs::is_directory;
using llvm::sys::path::parent_path;

bool isGoFile(StringRef input) { return input.ends_with(".go") && !is_directory(input); }

bool isFolderPath(StringRef input) {
  StringRef first = input.split('/').first;
  return first.empty() || first == "." || first == "..";
}

bool hasStandardForm(StringRef importPath) { return !importPath.split('/').first.contains('.'); }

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

/// Adds `folder` and those below it in the same module, where they have Go files.
void collectFolders(const std::string &folder, bool withVendor, std::vector<std::string> &folders) {
  std::vector<FolderEntry> entries = listFolder(folder);
  if (llvm::any_of(entries, [](const FolderEntry &entry) { return entry.name.ends_with(".go"); }))
    folders.push_back(folder);
  for (const FolderEntry &entry : entries)
    if (std::string child = joinPath(folder, entry.name);
        entry.isFolder() && !entry.isHidden() && entry.name != "testdata" &&
        (withVendor || entry.name != "vendor") && !llvm::sys::fs::exists(joinPath(child, "go.mod")))
      collectFolders(child, withVendor, folders);
}

} // namespace

llvm::Expected<Workspace> Workspace::open(StringRef home, Tags tags, llvm::ArrayRef<std::string> inputs) {
  StringRef start = ".";
  if (!inputs.empty() && isGoFile(inputs.front()))
    start = parent_path(inputs.front());
  else if (!inputs.empty() && isFolderPath(inputs.front()))
    start = fixedPart(inputs.front());
  auto modules = Modules::around(absolute(start));
  if (!modules)
    return modules.takeError();
  return Workspace{home.str(), std::move(tags), Distribution::find(home), std::move(*modules)};
}

std::string Workspace::overlayOf(StringRef importPath) const {
  return joinPath(joinPath(home, "go/overlay"), importPath);
}

Target Workspace::standardTarget(StringRef importPath) const {
  std::string source = importPath == "runtime" ? joinPath(home, "go") : joinPath(distribution.root, "src");
  return {{importPath.str(), joinPath(source, importPath), check::latestLanguageVersion}, true};
}

Target Workspace::findStandard(StringRef importPath, StringRef importerPath) const {
  StringRef vendor = importerPath.starts_with("cmd/") ? "cmd/vendor" : "vendor";
  return standardTarget(hasStandardForm(importPath) ? importPath.str() : joinPath(vendor, importPath));
}

llvm::Expected<Target> Workspace::find(StringRef importPath) {
  if (isFolderPath(importPath))
    return llvm::createStringError(
        "import paths cannot be relative or absolute; use the package's path in its module");
  if (llvm::any_of(llvm::split(importPath, '/'), isFolderPath) ||
      importPath.find_first_of(StringRef("\\:\0", 3)) != StringRef::npos)
    return llvm::createStringError("the import path is malformed");
  if (importPath == "runtime")
    return standardTarget(importPath);
  bool looksStandard = hasStandardForm(importPath);

  auto place = modules.find(importPath);
  if (!place)
    return place.takeError();
  if (looksStandard && !distribution.root.empty()) {
    Target target = standardTarget(importPath);
    auto isSource = [](const FolderEntry &entry) { return entry.name.ends_with(".go"); };
    if (*place ? llvm::any_of(listFolder(target.folder), isSource) : is_directory(target.folder))
      return target;
  }
  if (*place)
    return Target{**place};
  if (looksStandard)
    return llvm::createStringError(
        distribution.root.empty()
            ? distribution.problem
            : "it is not in the standard library" +
                  std::string(modules.main() ? " or in module " + modules.main()->path : ""));
  return llvm::createStringError(modules.main()
                                     ? "no module in " + joinPath(modules.main()->folder, "go.mod") +
                                           " provides it; add one with `go get`"
                                     : "there is no go.mod to say which module provides it");
}

llvm::Expected<Target> Workspace::targetInFolder(const std::string &folder) {
  if (auto path = pathWithin(joinPath(distribution.root, "src"), folder); path && !distribution.root.empty())
    return standardTarget(*path);
  if (auto path = modules.importPathOf(folder))
    return find(*path);
  if (auto modFile = findAbove(folder, "go.mod"))
    return llvm::createStringError(folder + " belongs to " + *modFile +
                                   ", and one command builds one main module");
  return Target{{unnamedPackagePath.str(), folder, check::latestLanguageVersion}};
}

llvm::Error Workspace::expandWildcard(StringRef pattern, std::vector<Target> &targets) {
  bool isStd = pattern == "std";
  bool byFolder = isFolderPath(pattern);
  std::string start = isStd ? "" : fixedPart(pattern).str();
  if (byFolder) {
    start = absolute(start);
  } else if (start.empty()) {
    if (distribution.root.empty())
      return llvm::createStringError(distribution.problem);
    start = joinPath(distribution.root, "src");
  } else if (auto parent = find(start)) {
    start = parent->isStandard ? joinPath(joinPath(distribution.root, "src"), start) : parent->folder;
  } else {
    return llvm::createStringError("pattern " + pattern + ": " + llvm::toString(parent.takeError()));
  }

  std::vector<std::string> folders;
  collectFolders(start, isStd, folders);
  llvm::Regex matcher = wildcardMatcher(isStd ? "..." : byFolder ? absolute(pattern) : pattern.str());
  for (const std::string &folder : folders) {
    auto target = targetInFolder(folder);
    if (!target)
      return target.takeError();
    // These two exist only as documentation.
    if (target->isStandard && (target->path == "builtin" || target->path == "unsafe"))
      continue;
    target->fromWildcard = true;
    if (matcher.match(byFolder ? folder : target->path))
      targets.push_back(std::move(*target));
  }
  return llvm::Error::success();
}

llvm::Expected<std::vector<Target>> Workspace::expand(llvm::ArrayRef<std::string> inputs) {
  if (inputs.empty())
    return expand({"."});
  std::vector<Target> targets;
  if (llvm::any_of(inputs, isGoFile)) {
    const Module *module = modules.main();
    Target target{{unnamedPackagePath.str(), absolute(parent_path(inputs.front())),
                   module ? module->languageVersion : check::latestLanguageVersion}};
    for (const std::string &input : inputs) {
      target.files.push_back(absolute(input));
      if (!isGoFile(input) || parent_path(target.files.back()) != target.folder)
        return llvm::createStringError("named files must be .go files in one folder: " + input);
    }
    return std::vector{target};
  }
  for (StringRef input : inputs) {
    if (input == "std" || input.contains("...")) {
      if (llvm::Error error = expandWildcard(input, targets))
        return error;
      continue;
    }
    auto target = isFolderPath(input) ? targetInFolder(absolute(input)) : find(input.rtrim('/'));
    if (!target)
      return llvm::createStringError(
          "cannot find package " + input + ": " + llvm::toString(target.takeError()) +
          (!isFolderPath(input) && is_directory(input) ? "; for the folder, write ./" + input
                                                       : llvm::Twine()));
    targets.push_back(std::move(*target));
  }
  return targets;
}

} // namespace lowgo::packages
