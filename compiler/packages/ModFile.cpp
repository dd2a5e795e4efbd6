#include "packages/ModFile.h"

#include "check/Check.h"
#include "packages/Distribution.h"
#include "packages/Paths.h"
#include "source/Encoding.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace lowgo::packages {
namespace {

using llvm::StringRef;
using Words = llvm::ArrayRef<StringRef>;

/// Splits a line up to its comment into words, quoted strings and parentheses.
llvm::SmallVector<StringRef> tokensOf(StringRef line) {
  llvm::SmallVector<StringRef> tokens;
  while (!(line = line.ltrim()).empty() && !line.starts_with("//")) {
    if (line.front() == '"' || line.front() == '`') {
      auto [quoted, rest] = line.drop_front().split(line.front());
      tokens.push_back(quoted);
      line = rest;
    } else {
      tokens.push_back(
          line.take_front(std::max<size_t>(1, std::min(line.find_first_of(" \t\r()"), line.find("//")))));
      line = line.drop_front(tokens.back().size());
    }
  }
  return tokens;
}

std::string folderFrom(StringRef base, StringRef path) {
  return absolute(path.starts_with("/") ? path.str() : joinPath(base, path));
}

bool addReplacement(ModFile &file, Words words, StringRef base) {
  const auto *arrow = llvm::find(words, "=>");
  if (arrow == words.end())
    return false;
  Words from(words.begin(), arrow);
  Words to(arrow + 1, words.end());
  if (from.empty() || from.size() > 2 || to.empty() || to.size() > 2)
    return false;
  auto reference = [](Words parts) {
    return ModFile::Reference{parts[0].str(), parts.size() == 2 ? parts[1].str() : ""};
  };
  file.replacements.push_back(
      {reference(from), reference(to), to.size() == 1 ? folderFrom(base, to[0]) : ""});
  return true;
}

/// Returns whether the directive is known and well-formed.
bool apply(ModFile &file, StringRef verb, Words words, StringRef base) {
  const bool hasOne = words.size() == 1;
  const std::optional<unsigned> version = hasOne ? parseLanguageVersion(words[0]) : std::nullopt;
  if (verb == "module" && hasOne)
    file.modulePath = words[0];
  else if (verb == "go" && version)
    file.languageVersion = *version;
  else if (verb == "require" && words.size() == 2)
    file.requirements.push_back({words[0].str(), words[1].str()});
  else if (verb == "exclude" && words.size() == 2)
    file.exclusions.push_back({words[0].str(), words[1].str()});
  else if (verb == "ignore" && hasOne)
    file.ignoredFolders.push_back(words[0].str());
  else if (verb == "tool" && hasOne)
    file.tools.push_back(words[0].str());
  else if (verb == "godebug" && hasOne)
    file.debugSettings.push_back(words[0].str());
  else if (verb == "use" && hasOne)
    file.usedFolders.push_back(folderFrom(base, words[0]));
  else if (verb == "replace")
    return addReplacement(file, words, base);
  else
    return verb == "toolchain" || verb == "retract"; // They have no effect.
  return true;
}

} // namespace

llvm::Expected<ModFile> ModFile::read(StringRef path, Role role) {
  auto file = llvm::MemoryBuffer::getFile(path);
  if (file)
    return parse((*file)->getBuffer(), path, role);
  if (file.getError() == std::errc::no_such_file_or_directory)
    return ModFile();
  return llvm::createStringError("cannot read " + path + ": " + file.getError().message());
}

llvm::Expected<ModFile> ModFile::parse(StringRef text, StringRef path, Role role) {
  text = source::withoutByteOrderMark(text);
  if (llvm::Error error = checkEncoding(path, text))
    return error;
  ModFile file;
  StringRef block;
  unsigned number = 0;
  auto fail = [&](const llvm::Twine &message) {
    return llvm::createStringError(path + ":" + llvm::Twine(number) + ": " + message);
  };
  for (StringRef line : llvm::split(text, '\n')) {
    ++number;
    if (!llvm::json::isUTF8(line.split("//").first))
      return fail("invalid UTF-8 encoding");
    auto tokens = tokensOf(line);
    Words words = tokens;
    if (words.empty())
      continue;
    if (words.back() == ")") {
      block = "";
    } else if (words.back() == "(") {
      block = words.front();
    } else {
      StringRef verb = block.empty() ? words.consume_front() : block;
      if (role == Role::Dependency && !llvm::is_contained({"module", "go", "require", "ignore"}, verb))
        continue;
      if (!apply(file, verb, words, llvm::sys::path::parent_path(path)))
        return fail("unknown or malformed directive: " + verb);
      if (file.languageVersion > check::latestLanguageVersion)
        return fail("the module needs go " + words[0] + ", and lowgo compiles go 1." +
                    llvm::Twine(check::latestLanguageVersion));
    }
  }
  if (!block.empty())
    return fail("the " + block + " block is not closed");
  return file;
}

} // namespace lowgo::packages
