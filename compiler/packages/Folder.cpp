#include "packages/Folder.h"

#include "packages/Paths.h"
#include "syntax/Parse.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace lowgo::packages {
namespace {

using llvm::StringRef;

bool isTestFile(StringRef path) { return path.ends_with("_test.go"); }

struct OverlayRules {
  llvm::StringSet<> dropped;
  bool replaces = false;

  bool drops(StringRef name) const { return dropped.contains(name) || (replaces && !isTestFile(name)); }
};

llvm::Error readOverlayRules(StringRef path, OverlayRules &rules, Tags &tags) {
  std::string text = readText(path);
  for (StringRef line : llvm::split(text, '\n')) {
    auto words = wordsOf(line.split('#').first);
    if (words.empty())
      continue;
    if (words[0] == "neutral")
      tags.forgetArchitecture();
    else if (words[0] == "tags")
      llvm::for_each(llvm::drop_begin(words), [&](StringRef tag) { tags.set(tag); });
    else if (words[0] == "drop")
      rules.dropped.insert_range(llvm::drop_begin(words));
    else if (words[0] == "replace")
      rules.replaces = true;
    else
      return llvm::createStringError(path + ": unknown rule " + words[0]);
  }
  return llvm::Error::success();
}

} // namespace

llvm::Error FolderReader::addFolder(Tags tags, StringRef overlay) {
  OverlayRules rules;
  std::vector<FolderEntry> overlayEntries =
      overlay.empty() ? std::vector<FolderEntry>() : listFolder(overlay);
  if (!overlayEntries.empty())
    if (llvm::Error error = readOverlayRules(joinPath(overlay, "overlay.txt"), rules, tags))
      return error;

  for (const FolderEntry &entry : listFolder(package.folder))
    if (!entry.isFolder() && !entry.isHidden() && !rules.drops(entry.name))
      if (llvm::Error error = addIfSelected(joinPath(package.folder, entry.name), &tags, false))
        return error;
  for (const FolderEntry &entry : overlayEntries)
    if (llvm::Error error = addIfSelected(joinPath(overlay, entry.name), &tags, true))
      return error;
  // Tests come last, so that what is numbered in source order has the same names with and without them.
  std::ranges::sort(package.files, {},
                    [](const SourceFile &file) { return std::pair(file.isTest, file.source->posAt(0)); });
  return llvm::Error::success();
}

llvm::Error FolderReader::addFile(StringRef path) { return addIfSelected(path, nullptr, false); }

llvm::Error FolderReader::addGenerated(StringRef name, StringRef text) {
  return add(llvm::MemoryBuffer::getMemBufferCopy(text, name), false);
}

llvm::Error FolderReader::addIfSelected(StringRef path, const Tags *tags, bool isOverlay) {
  bool isAssembly = path.ends_with(".s") && !package.isStandard;
  if ((!path.ends_with(".go") && !isAssembly) ||
      (isTestFile(path) ? tags && selection == Selection::Ordinary : selection == Selection::ExternalTests))
    return llvm::Error::success();
  if (tags && !tags->matchesName(llvm::sys::path::filename(path))) {
    sawExcluded = true;
    return llvm::Error::success();
  }
  // A file that is saved during the build must not change under us, so it is copied rather than mapped.
  auto text = llvm::MemoryBuffer::getFile(path, false, true, /*IsVolatile=*/!package.isStandard);
  if (!text)
    return llvm::createStringError("cannot read " + path + ": " + text.getError().message());
  std::optional<bool> selected = tags ? tags->matchesText((*text)->getBuffer()) : true;
  if (!selected)
    return llvm::createStringError(path + ": the //go:build line is malformed");
  if (!*selected) {
    sawExcluded = true;
    return llvm::Error::success();
  }
  if (!isAssembly)
    return add(std::move(*text), isOverlay);
  // An empty assembly file is how a package gets leave to declare functions without bodies.
  package.allowsBodyless = true;
  if ((*text)->getBuffer().contains("TEXT"))
    return llvm::createStringError(path + ": Go assembly is not supported");
  return llvm::Error::success();
}

llvm::Error FolderReader::add(std::unique_ptr<llvm::MemoryBuffer> text, bool isOverlay) {
  std::string path = text->getBufferIdentifier().str();
  auto source = files.add(path, std::move(text));
  if (!source)
    return llvm::createStringError("cannot read " + path + ": " + source.getError().message());
  diagnostics::Diagnostics foundAgainLater(files);
  auto header = syntax::parseFile(**source, syntax::ParseMode::Header, foundAgainLater);
  StringRef name = header->packageName ? header->packageName->text : "";

  bool isExternalTest = isTestFile(path) && name.ends_with("_test");
  if (selection != Selection::Ordinary && isExternalTest != (selection == Selection::ExternalTests))
    return llvm::Error::success();
  if (llvm::any_of(header->imports, [](const syntax::ImportDecl *import) { return import->path == "C"; })) {
    sawCgo = true;
    return llvm::Error::success();
  }
  if (package.name.empty())
    package.name = name;
  package.files.push_back({*source, isOverlay, isTestFile(path)});
  for (const syntax::ImportDecl *import : header->imports)
    if (!import->path.empty() && import->path != "unsafe")
      package.importsWritten.push_back({import->path.str(), import->pathPos, isTestFile(path)});
  for (const syntax::Directive &directive : header->directives)
    if (directive.verb == "debug")
      package.debugSettings.push_back(directive.arguments.trim().str());
  return llvm::Error::success();
}

std::string FolderReader::whyEmpty() const {
  if (sawCgo)
    return "the Go files in " + package.folder + " import \"C\", and cgo is not supported";
  if (sawExcluded)
    return "build constraints exclude all Go files in " + package.folder;
  return llvm::sys::fs::is_directory(package.folder) ? "no Go files in " + package.folder
                                                     : "there is no folder " + package.folder;
}

} // namespace lowgo::packages
