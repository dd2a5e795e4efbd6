// From Go 1.17 on, a go.mod lists all that its packages need, so the graph below it is not read: each module
// that provides a package is only checked against that list. An older go.mod may leave anything to its
// requirements, and the whole graph below it is read. A workspace reads at least one level more, because its
// modules' lists were made apart.
#include "packages/Versions.h"

#include "packages/GoEnvironment.h"
#include "packages/Paths.h"

#include "llvm/ADT/StringExtras.h"

#include <set>

namespace lowgo::packages {
namespace {

using llvm::StringRef;
using Reference = ModFile::Reference;

constexpr unsigned firstVersionWithFullLists = 17;
/// From this version on, a `go` line is a requirement like the others.
constexpr unsigned firstBindingVersion = 21;

/// The module cache writes a capital as `!` and the small letter.
std::string escapeCase(StringRef text) {
  std::string escaped;
  for (char letter : text)
    escaped += llvm::isUpper(letter) ? std::string{'!', llvm::toLower(letter)} : std::string{letter};
  return escaped;
}

/// One of the files that the module cache keeps about a version, beside its source.
std::string downloadedFile(const Reference &module, StringRef extension) {
  return joinPath(moduleCacheRoot(),
                  escapeCase("cache/download/" + module.path + "/@v/" + module.version + extension.str()));
}

llvm::Error untidy(const llvm::Twine &cause) {
  return llvm::createStringError(cause + "; update go.mod with `go mod tidy`");
}

bool needsNewerGo(const ModFile &file, const ModFile &user) {
  return file.go.language >= firstBindingVersion && file.go > user.go;
}

const ModFile::Replacement *replacementIn(const ModFile &file, const Reference &module) {
  for (const Reference &from : {module, Reference{module.path, ""}})
    if (auto found = std::ranges::find(file.replacements, from, &ModFile::Replacement::from);
        found != file.replacements.end())
      return &*found;
  return nullptr;
}

bool haveSameTarget(const ModFile::Replacement &left, const ModFile::Replacement &right) {
  return left.folder == right.folder && (!left.folder.empty() || left.to == right.to);
}

bool replacesPath(const ModFile &file, StringRef path) {
  return llvm::any_of(file.replacements,
                      [&](const ModFile::Replacement &each) { return each.from.path == path; });
}

llvm::Error conflict(const Reference &module, const ModFile::Replacement &one,
                     const ModFile::Replacement &other) {
  return llvm::createStringError(module.text() + " is replaced by both " + one.to.text() + " and " +
                                 other.to.text() +
                                 "; keep one, or in a workspace choose with a replace line in go.work");
}

/// Numbers come before words.
int compareIdentifiers(StringRef left, StringRef right) {
  bool isLeftNumber = llvm::all_of(left, llvm::isDigit);
  if (isLeftNumber != llvm::all_of(right, llvm::isDigit))
    return isLeftNumber ? -1 : 1;
  return isLeftNumber ? left.compare_numeric(right) : left.compare(right);
}

/// How much of the graph below a requirement is read.
enum class Depth : std::uint8_t { None, Listed, All };

} // namespace

int compareVersions(StringRef left, StringRef right) {
  auto [leftRelease, leftTrial] = left.split('+').first.split('-');
  auto [rightRelease, rightTrial] = right.split('+').first.split('-');
  if (int order = leftRelease.compare_numeric(rightRelease))
    return order;
  if (leftTrial.empty() != rightTrial.empty())
    return leftTrial.empty() ? 1 : -1;
  for (; !leftTrial.empty() && !rightTrial.empty();
       leftTrial = leftTrial.split('.').second, rightTrial = rightTrial.split('.').second)
    if (int order = compareIdentifiers(leftTrial.split('.').first, rightTrial.split('.').first))
      return order;
  return leftTrial.compare(rightTrial);
}

std::vector<const ModFile *> Requirements::files() const {
  std::vector<const ModFile *> all;
  if (work)
    all.push_back(&*work);
  llvm::append_range(all, llvm::make_pointer_range(mains));
  return all;
}

bool Requirements::isMain(StringRef path) const {
  return llvm::any_of(mains, [&](const ModFile &main) { return main.modulePath == path; });
}

bool Requirements::isExcluded(const Reference &module) const {
  return llvm::any_of(mains,
                      [&](const ModFile &main) { return llvm::is_contained(main.exclusions, module); });
}

llvm::Error Requirements::checkAgreement() const {
  for (const ModFile &main : mains) {
    if (std::ranges::count(mains, main.modulePath, &ModFile::modulePath) > 1)
      return llvm::createStringError("go.work uses two modules that are called " + main.modulePath);
    if (work && needsNewerGo(main, *work))
      return llvm::createStringError("module " + main.modulePath + " needs go " + main.go.text() +
                                     ", and go.work says " + work->go.text() +
                                     "; update it with `go work use`");
  }
  std::map<Reference, const ModFile::Replacement *> seen;
  for (const ModFile *file : files())
    for (const ModFile::Replacement &replacement : file->replacements) {
      if (work && file != &*work && replacesPath(*work, replacement.from.path))
        continue;
      if (const ModFile::Replacement &first = *seen.try_emplace(replacement.from, &replacement).first->second;
          !haveSameTarget(first, replacement))
        return conflict(replacement.from, first, replacement);
    }
  return llvm::Error::success();
}

/// One module of a workspace may replace a version, and another all versions.
llvm::Error Requirements::checkAgreementOn(const Reference &module) const {
  const ModFile::Replacement *chosen = replacementOf(module);
  if (work && !replacesPath(*work, module.path))
    for (const ModFile &main : mains)
      if (const ModFile::Replacement *own = replacementIn(main, module);
          own && !haveSameTarget(*own, *chosen))
        return conflict(module, *chosen, *own);
  return llvm::Error::success();
}

/// Reads the graph of requirements, and notes the newest version of each module.
class Requirements::Walk {
public:
  explicit Walk(Requirements &requirements) : requirements(requirements) {}

  void visit(const Reference &start, Depth startDepth) {
    std::vector<std::pair<Reference, Depth>> pending = {{start, startDepth}};
    while (!pending.empty()) {
      auto [module, depth] = std::move(pending.back());
      pending.pop_back();
      if (requirements.isExcluded(module) || !seen.emplace(module, depth).second)
        continue;
      if (std::string &version = requirements.selected[module.path];
          compareVersions(version, module.version) < 0)
        version = module.version;
      if (depth == Depth::None)
        continue;
      const ModFile &file = read(module);
      const bool readsAll = depth == Depth::All || file.go.language < firstVersionWithFullLists;
      for (const Reference &required : file.requirements)
        pending.emplace_back(required, readsAll ? Depth::All : Depth::None);
    }
  }

  /// Where a workspace selects a later version than is `listed`, that version counts as one of its own
  /// modules: its list is read one level deep, and may call for more upgrades.
  void followUpgrades(llvm::ArrayRef<Reference> listed) {
    for (std::set<Reference> followed;;) {
      const std::set<Reference> upgrades = findUpgrades(listed, followed);
      if (upgrades.empty())
        return;
      for (const Reference &upgrade : upgrades) {
        followed.insert(upgrade);
        visit(upgrade, Depth::Listed);
        for (const Reference &required : read(upgrade).requirements)
          visit(required, Depth::Listed);
      }
    }
  }

private:
  /// Of a version that has been superseded since it was followed, the list no longer counts.
  std::set<Reference> findUpgrades(llvm::ArrayRef<Reference> listed, const std::set<Reference> &followed) {
    std::vector<Reference> wanted = listed;
    for (const Reference &module : followed) {
      wanted.push_back(module);
      if (requirements.selected.at(module.path) == module.version)
        llvm::append_range(wanted, read(module).requirements);
    }
    std::set<Reference> upgrades;
    for (const Reference &module : wanted)
      if (const auto selected = requirements.selected.find(module.path);
          selected != requirements.selected.end() && !requirements.isExcluded(module) &&
          compareVersions(module.version, selected->second) < 0 &&
          !followed.contains({module.path, selected->second}))
        upgrades.insert({module.path, selected->second});
    return upgrades;
  }

  const ModFile &read(const Reference &module) {
    auto [file, isNew] = known.try_emplace(module);
    if (isNew)
      if (llvm::Error error = requirements.modFileOf(module).moveInto(file->second)) {
        // The modules of a workspace often require versions of each other that were never published.
        if (std::string cause = llvm::toString(std::move(error)); !requirements.isMain(module.path))
          requirements.gapInGraph = std::move(cause);
      }
    return file->second;
  }

  Requirements &requirements;
  std::set<std::pair<Reference, Depth>> seen;
  std::map<Reference, ModFile> known;
};

llvm::Error Requirements::select() {
  Walk walk(*this);
  std::vector<Reference> listed;
  for (const ModFile &main : mains) {
    const Depth depth = work ? Depth::Listed : Depth::None;
    for (const Reference &required : main.requirements)
      walk.visit(required, main.go.language < firstVersionWithFullLists ? Depth::All : depth);
    llvm::append_range(listed, main.requirements);
  }
  if (work)
    walk.followUpgrades(listed);
  for (const ModFile &main : mains)
    selected.erase(main.modulePath);
  if (work)
    return llvm::Error::success();
  for (const Reference &required : listed) {
    if (isExcluded(required))
      return untidy("go.mod both requires and excludes " + required.text());
    if (!isMain(required.path) && selected.at(required.path) != required.version)
      return untidy("go.mod lists " + required.text() + ", but the build needs " +
                    selected.at(required.path));
  }
  return llvm::Error::success();
}

llvm::Expected<ModFile> Requirements::use(const Reference &module) const {
  if (llvm::Error error = checkAgreementOn(module))
    return error;
  if (llvm::Error error = checkPresence(module))
    return error;
  auto file = modFileOf(module);
  if (!file)
    return file;
  if (!gapInGraph.empty())
    return llvm::createStringError("its version is not certain: " + gapInGraph);
  if (work)
    return file;
  if (needsNewerGo(*file, governing()))
    return untidy("module " + module.text() + " needs go " + file->go.text() + ", and go.mod says " +
                  governing().go.text());
  for (const Reference &required : file->requirements)
    if (const auto listed = selected.find(required.path);
        listed != selected.end() && !isExcluded(required) &&
        compareVersions(listed->second, required.version) < 0)
      return untidy("module " + module.text() + " needs " + required.text() + ", and go.mod lists " +
                    listed->second);
  return file;
}

const ModFile::Replacement *Requirements::replacementOf(const Reference &module) const {
  if (module.version.empty() && isMain(module.path))
    return nullptr;
  for (const ModFile *file : files())
    if (const ModFile::Replacement *replacement = replacementIn(*file, module))
      return replacement;
  return nullptr;
}

Reference Requirements::sourceOf(const Reference &module) const {
  const ModFile::Replacement *replacement = replacementOf(module);
  return replacement ? replacement->to : module;
}

std::string Requirements::folderOf(const Reference &module) const {
  const Reference source = sourceOf(module);
  if (source.version.empty())
    return replacementOf(module)->folder;
  return joinPath(moduleCacheRoot(), escapeCase(source.path + "@" + source.version));
}

llvm::Error Requirements::checkPresence(const Reference &module) const {
  const Reference source = sourceOf(module);
  const std::string folder = folderOf(module);
  const bool exists = llvm::sys::fs::is_directory(folder);
  if (source.version.empty() && !isModuleRoot(folder))
    return llvm::createStringError("module " + module.path + " is replaced by " + source.path +
                                   ", but there is no " + (exists ? "go.mod in " : "folder ") + folder);
  // The go command leaves this mark until it has unpacked every file.
  if (!source.version.empty() && (!exists || llvm::sys::fs::exists(downloadedFile(source, ".partial"))))
    return llvm::createStringError("module " + module.text() + " is not in " + folder +
                                   "; get it with `go mod download " + module.path + "`");
  return llvm::Error::success();
}

/// Of a version that is not selected, the go command fetches only the go.mod.
llvm::Expected<ModFile> Requirements::modFileOf(const Reference &module) const {
  const Reference source = sourceOf(module);
  std::string path = downloadedFile(source, ".mod");
  if (source.version.empty() || !llvm::sys::fs::exists(path)) {
    if (llvm::Error error = checkPresence(module))
      return error;
    path = joinPath(folderOf(module), "go.mod");
  }
  auto file = ModFile::read(path, ModFile::Role::Dependency, newest);
  if (file && !source.version.empty() &&
      !llvm::is_contained({std::string(), module.path, source.path}, file->modulePath))
    return llvm::createStringError(path + " is for module " + file->modulePath + ", not " + module.path);
  return file;
}

} // namespace lowgo::packages
