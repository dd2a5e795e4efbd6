#include "packages/Folder.h"

#include "packages/GoEnvironment.h"
#include "packages/Paths.h"
#include "syntax/Parse.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace lowgo::packages {
namespace {

using llvm::StringRef;

bool isTestFile(StringRef path) { return path.ends_with("_test.go"); }

/// Whether the go command would give it to a C, C++ or Fortran compiler, or to SWIG.
bool isForCgo(StringRef path) {
  return llvm::is_contained(
      {".c", ".cc", ".cpp", ".cxx", ".m", ".f", ".F", ".for", ".f90", ".swig", ".swigcxx"},
      llvm::sys::path::extension(path));
}

/// The standard library behaves much the same without cgo, so it never uses it.
bool isCgoEnabled(const Package &package) { return !package.isStandard && goSetting("CGO_ENABLED") == "1"; }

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

llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> readSource(StringRef path, const Package &package) {
  // A file that is saved during the build must not change under us, so it is copied rather than mapped.
  auto text = llvm::MemoryBuffer::getFile(path, false, true, /*IsVolatile=*/!package.isStandard);
  if (!text)
    return llvm::createStringError("cannot read " + path + ": " + text.getError().message());
  return std::move(*text);
}

bool declares(const Package &package, const std::string &function) {
  return llvm::any_of(package.files, [&](const SourceFile &file) {
    return file.source->text().contains("func " + function + "(");
  });
}

std::string moduleFolderOf(const Package &package) {
  if (package.module)
    return package.module->folder;
  auto modFile = findAbove(package.folder, "go.mod");
  return modFile ? llvm::sys::path::parent_path(*modFile).str() : package.folder;
}

} // namespace

llvm::Error FolderReader::addFolder(const Tags &given, StringRef overlay) {
  tags = given;
  if (isCgoEnabled(package))
    tags.setUnlessRemoved("cgo");
  OverlayRules rules;
  std::vector<FolderEntry> overlayEntries =
      overlay.empty() ? std::vector<FolderEntry>() : listFolder(overlay);
  if (!overlayEntries.empty())
    if (llvm::Error error = readOverlayRules(joinPath(overlay, "overlay.txt"), rules, tags))
      return error;
  portableTags = tags;
  portableTags.preferPortable();
  if (package.isStandard)
    prefersPortable = true;

  for (const FolderEntry &entry : listFolder(package.folder))
    if (!entry.isFolder() && !entry.isHidden() && !rules.drops(entry.name))
      if (llvm::Error error = addIfSelected(joinPath(package.folder, entry.name), false))
        return error;
  if (!overlayEntries.empty())
    inAssembly.clear();
  for (const FolderEntry &entry : overlayEntries)
    if (llvm::Error error = addIfSelected(joinPath(overlay, entry.name), true))
      return error;
  return finish();
}

llvm::Error FolderReader::addFiles(llvm::ArrayRef<std::string> paths) {
  for (const std::string &path : paths) {
    if (!wants(path))
      continue;
    auto text = readSource(path, package);
    if (llvm::Error error = text ? add(std::move(*text), false) : text.takeError())
      return error;
  }
  return finish();
}

/// Tests come last, so that what is numbered in source order has the same names with and without them.
llvm::Error FolderReader::finish() {
  std::ranges::sort(package.files, {},
                    [](const SourceFile &file) { return std::pair(file.isTest, file.source->posAt(0)); });
  std::ranges::sort(package.debugDirectives, {}, [](const DebugDirective &directive) {
    return std::pair(directive.isForTests, directive.pos);
  });
  return refuseForeignCode();
}

bool FolderReader::wants(StringRef path) const {
  return selection != (isTestFile(path) ? Selection::Ordinary : Selection::ExternalTests);
}

llvm::Error FolderReader::addGenerated(StringRef name, StringRef text) {
  return add(llvm::MemoryBuffer::getMemBufferCopy(text, name), false);
}

std::optional<bool> FolderReader::isSelected(StringRef text) {
  std::optional<bool> portably = portableTags.matchesText(text);
  if (prefersPortable == true)
    return portably;
  std::optional<bool> plainly = tags.matchesText(text);
  if (plainly != portably && !prefersPortable)
    prefersPortable = containsAssembly(moduleFolderOf(package));
  return prefersPortable == true ? portably : plainly;
}

llvm::Error FolderReader::addIfSelected(StringRef path, bool isOverlay) {
  bool isAssembly = path.ends_with(".s") && !package.isStandard;
  const bool needsCgo = isForCgo(path) && isCgoEnabled(package);
  if ((!path.ends_with(".go") && !isAssembly && !needsCgo) || !wants(path))
    return llvm::Error::success();
  if (!tags.matchesName(llvm::sys::path::filename(path))) {
    sawExcluded = true;
    return llvm::Error::success();
  }
  auto file = readSource(path, package);
  if (!file)
    return file.takeError();
  StringRef text = (*file)->getBuffer();
  std::optional<bool> selected = isSelected(text);
  if (!selected) {
    if (llvm::Error error = checkEncoding(path, text))
      return error;
    return llvm::createStringError(path + ": the //go:build line is malformed or repeated");
  }
  if (!*selected) {
    noteExcluded(path, text);
    return llvm::Error::success();
  }
  if (needsCgo) {
    fileForCgo = path;
    return llvm::Error::success();
  }
  if (!isAssembly)
    return add(std::move(*file), isOverlay);
  // An empty assembly file is how a package gets leave to declare functions without bodies.
  package.allowsBodyless = true;
  llvm::append_range(inAssembly, assemblyFunctions(path, text));
  return llvm::Error::success();
}

void FolderReader::noteExcluded(StringRef path, StringRef text) {
  sawExcluded = true;
  if (package.isStandard || package.cgoCall || !text.contains("import \"C\""))
    return;
  Tags withCgo = tags;
  withCgo.set("cgo");
  if (withCgo.matchesText(text) == true)
    package.cgoCall = firstCgoCall(path, text);
}

/// Assembly that the chosen Go files do not declare is never called.
llvm::Error FolderReader::refuseForeignCode() const {
  for (const ForeignFunction &function : inAssembly)
    if (declares(package, function.name))
      return llvm::createStringError("package " + package.path + " has its function " + function.name +
                                     " at " + function.place +
                                     ": Go assembly is not supported, and the tags purego and "
                                     "noasm select no Go in its place");
  const StringRef advice = "; without CGO_ENABLED=1 such files are left out";
  if (package.cgoCall && isCgoEnabled(package))
    return llvm::createStringError(package.describeCgo() + advice);
  if (!fileForCgo.empty() && !package.files.empty())
    return llvm::createStringError("package " + package.path + " has " + fileForCgo +
                                   ", and cgo is not supported" + advice);
  // With CGO_ENABLED=0, `...` passes over a package that has no other files, as with the go command.
  bool isUseless = package.files.empty() ? goSetting("CGO_ENABLED").empty()
                                         : package.name == "main" && !declares(package, "main");
  if (sawUnguardedCgo && isUseless && !package.isStandard && selection != Selection::ExternalTests)
    return llvm::createStringError(package.describeCgo());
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

  if (name == "documentation") // The go command passes over such files.
    return llvm::Error::success();
  bool isExternalTest = isTestFile(path) && name.ends_with("_test");
  if (selection != Selection::Ordinary && isExternalTest != (selection == Selection::ExternalTests))
    return llvm::Error::success();
  if (llvm::any_of(header->imports, [](const syntax::ImportDecl *import) { return import->path == "C"; })) {
    sawUnguardedCgo = true;
    if (!package.cgoCall)
      package.cgoCall = firstCgoCall(path, (*source)->text());
    return llvm::Error::success();
  }
  if (package.name.empty())
    package.name = name;
  package.files.push_back({*source, isOverlay, isTestFile(path)});
  for (const syntax::ImportDecl *import : header->imports)
    if (!import->path.empty() && import->path != "unsafe")
      package.importsWritten.push_back({import->path.str(), import->pathPos, isTestFile(path)});
  for (const syntax::Directive &directive : header->directives)
    if (directive.verb == "debug" && header->packageName && directive.pos < header->packageName->pos)
      package.debugDirectives.push_back({directive.arguments.trim().str(), directive.pos, isTestFile(path)});
  return llvm::Error::success();
}

std::string FolderReader::whyEmpty() const {
  if (package.cgoCall)
    return package.describeCgo();
  if (sawExcluded)
    return "build constraints exclude all Go files in " + package.folder;
  return llvm::sys::fs::is_directory(package.folder) ? "no Go files in " + package.folder
                                                     : "there is no folder " + package.folder;
}

} // namespace lowgo::packages
