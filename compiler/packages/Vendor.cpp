#include "packages/Vendor.h"

#include "packages/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace lowgo::packages {
namespace {

using llvm::StringRef;
using Reference = ModFile::Reference;

/// Before it, the folder was used only on request, and its list had nothing but the vendored versions.
constexpr unsigned firstVersionWithFullList = 14;

llvm::Error addAnnotations(VendorList::Entry &entry, const Reference &module, StringRef line,
                           const GoVersion &newest) {
  for (StringRef annotation : llvm::split(line, ';')) {
    annotation = annotation.trim();
    entry.isExplicit |= annotation == "explicit";
    const std::optional<GoVersion> go =
        annotation.consume_front("go ") ? GoVersion::parse(annotation) : std::nullopt;
    if (go && *go > newest)
      return llvm::createStringError("module " + module.path + " " + describeTooNew(*go, newest));
    if (go)
      entry.languageVersion = go->language;
  }
  return llvm::Error::success();
}

llvm::Error parseEntries(VendorList &list, StringRef text, const GoVersion &newest) {
  auto current = list.entries.end();
  for (StringRef line : llvm::split(text, '\n')) {
    if (line.consume_front("# ")) {
      auto [module, replacement] = line.split("=>");
      current = list.entries.try_emplace(Reference::fromWords(wordsOf(module))).first;
      if (!replacement.trim().empty())
        current->second.replacement = Reference::fromWords(wordsOf(replacement));
    } else if (current == list.entries.end()) {
      continue;
    } else if (line.consume_front("## ")) {
      if (llvm::Error error = addAnnotations(current->second, current->first, line, newest))
        return error;
    } else if (wordsOf(line).size() == 1) {
      current->second.packages.push_back(line.trim().str());
    }
  }
  return llvm::Error::success();
}

/// Looks for a difference between a vendor list and the go.mod files. Each step says what it found, or
/// nothing.
class Comparison {
public:
  Comparison(const VendorList &list, const Requirements &requirements)
      : list(list), requirements(requirements),
        isFull(requirements.governing().go.language >= firstVersionWithFullList) {}

  std::string firstDifference() const {
    for (const ModFile *file : requirements.files()) {
      for (const Reference &required : file->requirements)
        if (!recordsRequirement(required))
          return "go.mod requires " + required.text() + ", which is not in " + list.folder;
      for (const ModFile::Replacement &replacement : file->replacements)
        if (!recordsReplacement(replacement.from))
          return replacement.from.text() + " is replaced by " + replacement.to.text() + ", but not so in " +
                 list.folder;
    }
    for (const auto &[module, entry] : list.entries) {
      if (entry.isExplicit && !entry.packages.empty() && !isRequired(module))
        return list.folder + " has " + module.text() + ", which go.mod no longer requires";
      if (entry.replacement && !requirements.replacementOf(module))
        return list.folder + " has a replacement for " + module.text() + ", which go.mod no longer has";
    }
    return "";
  }

private:
  bool isRequired(const Reference &module) const {
    return llvm::any_of(requirements.mains,
                        [&](const ModFile &main) { return llvm::is_contained(main.requirements, module); });
  }

  bool recordsRequirement(const Reference &required) const {
    if (isFull)
      return list.entries.contains(required) && list.entries.at(required).isExplicit;
    return llvm::none_of(list.entries, [&](const auto &entry) {
      return entry.first.path == required.path && entry.first != required && !entry.second.packages.empty();
    });
  }

  bool recordsReplacement(const Reference &module) const {
    const ModFile::Replacement *wanted = requirements.replacementOf(module);
    const auto entry = list.entries.find(module);
    if (!wanted || entry == list.entries.end())
      return !wanted || !isFull;
    const std::optional<Reference> &recorded = entry->second.replacement;
    if (!recorded)
      return false;
    // A workspace's list names folders from the workspace's own.
    if (recorded->version.empty())
      return folderFrom(llvm::sys::path::parent_path(list.folder), recorded->path) == wanted->folder;
    return *recorded == wanted->to;
  }

  const VendorList &list;
  const Requirements &requirements;
  bool isFull;
};

} // namespace

/// `go work vendor` marks its list, and each kind of vendor folder serves only its own kind of build.
bool VendorList::isUsedByDefault(StringRef folder, const Requirements &requirements) {
  const ModFile &file = requirements.governing();
  return file.hasGoLine && file.go.language >= firstVersionWithFullList &&
         llvm::sys::fs::is_directory(folder) &&
         readText(joinPath(folder, "modules.txt")).starts_with("## workspace") ==
             requirements.work.has_value();
}

llvm::Expected<VendorList> VendorList::read(StringRef folder, const Requirements &requirements) {
  const std::string path = joinPath(folder, "modules.txt");
  const std::string text = readText(path);
  if (llvm::Error error = checkEncoding(path, text))
    return error;
  VendorList list{folder.str(), {}};
  if (llvm::Error error = parseEntries(list, text, requirements.newest))
    return llvm::createStringError(path + ": " + llvm::toString(std::move(error)));
  const std::string difference = Comparison(list, requirements).firstDifference();
  if (difference.empty())
    return list;
  return llvm::createStringError(difference + "; run `go " + (requirements.work ? "work" : "mod") +
                                 " vendor`, or pass -mod=readonly to use the module cache");
}

} // namespace lowgo::packages
