#include "packages/Embed.h"

#include "packages/Glob.h"
#include "packages/Paths.h"
#include "syntax/Characters.h"
#include "syntax/Parse.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Process.h"

#include <unistd.h>

namespace lowgo::packages {
namespace {

using llvm::StringRef;
using llvm::sys::fs::file_type;

constexpr diagnostics::Error<StringRef, StringRef> badPattern{"bad-embed-pattern", "pattern {0}: {1}"};

/// Windows keeps these names for devices, whatever their extension.
bool isDeviceName(StringRef name) {
  const std::string stem = name.split('.').first.lower();
  const bool isPort = stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt"));
  return llvm::is_contained({"con", "prn", "aux", "nul"}, stem) ||
         (isPort && stem[3] >= '1' && stem[3] <= '9');
}

/// Only what a published module can hold is embedded, so that its users build the same program as its author.
bool mayBeInModule(StringRef name) {
  if (name.ends_with(".") || isDeviceName(name) || llvm::is_contained({".git", ".hg", ".svn", ".bzr"}, name))
    return false;
  while (!name.empty()) {
    const syntax::Rune rune = syntax::decodeUtf8(name);
    const bool isAllowed = llvm::isASCII(name[0])
                               ? llvm::isPrint(name[0]) && !StringRef(R"("'*:;<>?\`|)").contains(name[0])
                               : !rune.fault && syntax::isLetter(rune.value);
    if (!isAllowed)
      return false;
    name = name.drop_front(rune.bytes);
  }
  return true;
}

/// A link could bring any file on the machine into the program, so it is followed only on request.
bool followsLinks() {
  const std::string settings = llvm::sys::Process::GetEnv("GODEBUG").value_or("");
  bool follows = false;
  for (StringRef setting : llvm::split(settings, ','))
    if (setting.consume_front("embedfollowsymlinks="))
      follows = setting == "1";
  return follows;
}

/// Expands one pattern. Paths are relative to the root.
class Matcher {
public:
  Matcher(StringRef root, bool takesHidden) : root(root), takesHidden(takesHidden) {}

  /// Adds what `globs` match below `folder`. `obstacle` says why nothing there can be embedded, if that is
  /// so.
  llvm::Error match(const std::string &folder, llvm::ArrayRef<Glob> globs, const std::string &obstacle = "") {
    for (const FolderEntry &entry : listFolder(joinPath(root, folder))) {
      if (!globs.front().matches(entry.name))
        continue;
      const std::string path = joinPath(folder, entry.name);
      const bool isLast = globs.size() == 1;
      const std::string first = obstacle.empty() ? obstacleAt(entry, path, isLast) : obstacle;
      if (isLast && !first.empty())
        return llvm::createStringError("cannot embed " + path + ": " + first);
      if (llvm::Error error = isLast ? take(entry, path) : match(path, globs.drop_front(), first))
        return error;
    }
    return llvm::Error::success();
  }

  std::vector<std::string> matches;

private:
  std::string obstacleAt(const FolderEntry &entry, const std::string &path, bool isLast) const {
    if (!mayBeInModule(entry.name))
      return "a module cannot hold the name " + entry.name;
    if (entry.isFolder() && isModuleRoot(joinPath(root, path)))
      return path + " is another module";
    return isLast || entry.isFolder() ? "" : path + " is a link";
  }

  llvm::Error take(const FolderEntry &entry, const std::string &path) {
    if (!entry.isFolder()) {
      if (entry.type != file_type::regular_file &&
          !(followsLinks() && llvm::sys::fs::is_regular_file(joinPath(root, path))))
        return llvm::createStringError("cannot embed irregular file " + path);
      matches.push_back(path);
      return llvm::Error::success();
    }
    const size_t before = matches.size();
    if (llvm::Error error = collect(path))
      return error;
    if (matches.size() == before)
      return llvm::createStringError("cannot embed directory " + path + ": contains no embeddable files");
    return llvm::Error::success();
  }

  /// Links, and folders that cannot be embedded, are passed over. A visible file with a bad name is an error.
  llvm::Error collect(const std::string &folder) {
    if (access(joinPath(root, folder).c_str(), R_OK) != 0)
      return llvm::createFileError(folder, llvm::errnoAsErrorCode());
    for (const FolderEntry &entry : listFolder(joinPath(root, folder))) {
      const std::string path = joinPath(folder, entry.name);
      const std::string obstacle = obstacleAt(entry, path, /*isLast=*/true);
      if (!obstacle.empty() && !entry.isFolder() && !entry.isHidden())
        return llvm::createStringError("cannot embed " + path + ": " + obstacle);
      if (!obstacle.empty() || (entry.isHidden() && !takesHidden))
        continue;
      if (entry.type == file_type::regular_file)
        matches.push_back(path);
      else if (llvm::Error error = entry.isFolder() ? collect(path) : llvm::Error::success())
        return error;
    }
    return llvm::Error::success();
  }

  StringRef root;
  bool takesHidden;
};

llvm::Error resolve(Package &package, StringRef pattern) {
  StringRef elements = pattern;
  Matcher matcher(package.folder, elements.consume_front("all:"));
  std::vector<Glob> globs;
  for (const StringRef element : llvm::split(elements, '/')) {
    std::optional<Glob> glob = Glob::parse(element);
    if (!glob || isFolderPath(element))
      return llvm::createStringError("invalid pattern syntax");
    globs.push_back(std::move(*glob));
  }
  if (globs.empty())
    return llvm::createStringError("invalid pattern syntax");
  if (llvm::Error error = matcher.match("", globs))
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
