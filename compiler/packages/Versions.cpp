// From Go 1.17 on, a go.mod lists all that its packages need, so what its requirements require in turn
// matters only where another module of a workspace uses the same module. An older go.mod may leave anything
// to its requirements, and the whole graph below it is read.
#include "packages/Versions.h"

#include "packages/GoEnvironment.h"
#include "packages/Paths.h"

#include "llvm/ADT/StringExtras.h"

#include <map>
#include <set>

namespace lowgo::packages {
namespace {

using llvm::StringRef;
using Reference = ModFile::Reference;

constexpr unsigned firstVersionWithFullLists = 17;

/// The module cache writes a capital as `!` and the small letter.
std::string escapeCase(StringRef text) {
  std::string escaped;
  for (char letter : text)
    escaped += llvm::isUpper(letter) ? std::string{'!', llvm::toLower(letter)} : std::string{letter};
  return escaped;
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

Requirements::Requirements(const ModFile &work, llvm::ArrayRef<ModFile> mains)
    : mains(mains), replacing{&work} {
  llvm::append_range(replacing, llvm::make_pointer_range(mains));
}

std::vector<Reference> Requirements::select() const {
  std::vector<std::pair<Reference, Depth>> pending;
  std::set<Reference> excluded;
  for (const ModFile &main : mains) {
    Depth depth = mains.size() > 1 ? Depth::Listed : Depth::None;
    for (const Reference &required : main.requirements)
      pending.emplace_back(required, main.languageVersion < firstVersionWithFullLists ? Depth::All : depth);
    excluded.insert(main.exclusions.begin(), main.exclusions.end());
  }

  std::map<std::string, std::string> newest;
  std::set<std::pair<Reference, Depth>> seen;
  while (!pending.empty()) {
    auto [module, depth] = std::move(pending.back());
    pending.pop_back();
    if (excluded.contains(module) || !seen.emplace(module, depth).second)
      continue;
    if (std::string &version = newest[module.path]; compareVersions(version, module.version) < 0)
      version = module.version;
    if (depth == Depth::None)
      continue;
    ModFile file = modFileOf(module);
    bool readsAll = depth == Depth::All || file.languageVersion < firstVersionWithFullLists;
    for (const Reference &required : file.requirements)
      pending.emplace_back(required, readsAll ? Depth::All : Depth::None);
  }

  for (const ModFile &main : mains)
    newest.erase(main.modulePath);
  std::vector<Reference> selected;
  selected.reserve(newest.size());
  for (const auto &[path, version] : newest)
    selected.push_back({path, version});
  return selected;
}

const ModFile::Replacement *Requirements::replacementOf(const Reference &module) const {
  for (const ModFile *file : replacing)
    for (const Reference &from : {module, Reference{module.path, ""}})
      if (auto found = std::ranges::find(file->replacements, from, &ModFile::Replacement::from);
          found != file->replacements.end())
        return &*found;
  return nullptr;
}

std::string Requirements::folderOf(const Reference &module) const {
  const ModFile::Replacement *replacement = replacementOf(module);
  if (replacement && !replacement->folder.empty())
    return replacement->folder;
  const Reference &source = replacement ? replacement->to : module;
  return joinPath(moduleCacheRoot(), escapeCase(source.path + "@" + source.version));
}

/// Of a version that is not selected, the go command fetches only the go.mod. A file that is missing or
/// faulty is reported if a package is imported from its module.
ModFile Requirements::modFileOf(const Reference &module) const {
  const ModFile::Replacement *replacement = replacementOf(module);
  const Reference &source = replacement ? replacement->to : module;
  std::string path = joinPath(folderOf(module), "go.mod");
  if (!source.version.empty() && !llvm::sys::fs::exists(path))
    path = joinPath(moduleCacheRoot(),
                    escapeCase("cache/download/" + source.path + "/@v/" + source.version + ".mod"));
  return llvm::expectedToOptional(ModFile::read(path, ModFile::Role::Dependency)).value_or(ModFile());
}

} // namespace lowgo::packages
