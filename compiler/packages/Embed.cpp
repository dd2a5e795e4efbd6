#include "packages/Embed.h"

#include "packages/Paths.h"
#include "syntax/Parse.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/GlobPattern.h"

namespace lowgo::packages {
namespace {

using llvm::StringRef;
using llvm::sys::fs::file_type;

constexpr diagnostics::Error<StringRef, StringRef> badPattern{"bad-embed-pattern", "pattern {0}: {1}"};

/// Expands one pattern.
class Matcher {
public:
  Matcher(StringRef root, bool takesHidden) : root(root), takesHidden(takesHidden) {}

  /// Adds what `pattern` matches below `folder`, which is relative to the root.
  llvm::Error match(const std::string &folder, StringRef pattern) {
    auto [first, rest] = pattern.split('/');
    if (first.empty() || first == "." || first == ".." || pattern.ends_with("/"))
      return llvm::createStringError("invalid pattern syntax");
    auto glob = llvm::GlobPattern::create(first);
    if (!glob)
      return glob.takeError();
    for (const FolderEntry &entry : listFolder(joinPath(root, folder))) {
      if (!glob->match(entry.name) || (!rest.empty() && !entry.isFolder()))
        continue;
      std::string path = joinPath(folder, entry.name);
      if (isOutsideModule(entry, path))
        return llvm::createStringError("cannot embed " + path + ": it is not part of this module");
      if (llvm::Error error = rest.empty() ? take(entry, path) : match(path, rest))
        return error;
    }
    return llvm::Error::success();
  }

  std::vector<std::string> matches;

private:
  bool isOutsideModule(const FolderEntry &entry, StringRef path) const {
    return llvm::is_contained({".git", ".hg", ".svn", ".bzr"}, entry.name) ||
           (entry.isFolder() && llvm::sys::fs::exists(joinPath(joinPath(root, path), "go.mod")));
  }

  llvm::Error take(const FolderEntry &entry, const std::string &path) {
    size_t before = matches.size();
    collect(entry, path);
    if (matches.size() > before)
      return llvm::Error::success();
    return llvm::createStringError(entry.isFolder()
                                       ? "cannot embed directory " + path + ": contains no embeddable files"
                                       : "cannot embed irregular file " + path);
  }

  /// Links are never followed: they could bring any file on the machine into the program.
  void collect(const FolderEntry &entry, const std::string &path) {
    if (entry.type == file_type::regular_file)
      matches.push_back(path);
    if (!entry.isFolder())
      return;
    for (const FolderEntry &child : listFolder(joinPath(root, path)))
      if (std::string childPath = joinPath(path, child.name);
          (takesHidden || !child.isHidden()) && !isOutsideModule(child, childPath))
        collect(child, childPath);
  }

  StringRef root;
  bool takesHidden;
};

llvm::Error resolve(Package &package, StringRef pattern) {
  StringRef glob = pattern;
  Matcher matcher(package.folder, glob.consume_front("all:"));
  if (llvm::Error error = matcher.match("", glob))
    return error;
  if (matcher.matches.empty())
    return llvm::createStringError("no matching files found");
  for (const std::string &path : matcher.matches) {
    auto contents =
        llvm::MemoryBuffer::getFile(joinPath(package.folder, path), false, false, /*IsVolatile=*/true);
    if (!contents)
      return llvm::createFileError(path, contents.getError());
    package.embeds.files[path] = std::move(*contents);
  }
  package.embeds.filesOfPattern[pattern.str()] = std::move(matcher.matches);
  return llvm::Error::success();
}

} // namespace

void resolveEmbeds(Package &package) {
  if (!package.imported.contains("embed"))
    return;
  for (const SourceFile &file : package.files) {
    if (!file.source->text().contains("//go:embed"))
      continue;
    diagnostics::Diagnostics foundAgainLater(package.diagnostics().fileSet());
    auto tree = syntax::parseFile(*file.source, syntax::ParseMode::Full, foundAgainLater);
    for (const syntax::Decl *declaration : tree->decls)
      if (const auto *variable = llvm::dyn_cast<syntax::VarDecl>(declaration))
        for (auto [pos, pattern] : variable->embeds)
          if (llvm::Error error = resolve(package, pattern))
            package.diagnostics().report(pos, badPattern, pattern, llvm::toString(std::move(error)));
  }
}

} // namespace lowgo::packages
