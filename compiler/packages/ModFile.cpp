#include "packages/ModFile.h"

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

/// What the go command assumes of a go.work without a go line.
constexpr GoVersion firstVersionWithWorkspaces{18};

bool belongsIn(ModFile::Role role, StringRef verb) {
  switch (role) {
  case ModFile::Role::Main: return verb != "use";
  case ModFile::Role::Dependency: return llvm::is_contained({"module", "go", "require", "ignore"}, verb);
  case ModFile::Role::Workspace:
    return llvm::is_contained({"go", "toolchain", "godebug", "use", "replace"}, verb);
  }
  llvm_unreachable("every role has its directives");
}

/// Whether it is written as v1.2.3 or v1.2.3-pre. The go command looks up any other, such as v1.2 or a
/// branch.
bool isFullVersion(StringRef version) {
  version.consume_back("+incompatible");
  if (!version.consume_front("v") || version.contains('+'))
    return false;
  const StringRef release = version.split('-').first;
  return release.count('.') == 2 && llvm::all_of(llvm::split(release, '.'), [](StringRef number) {
           return !number.empty() && llvm::all_of(number, llvm::isDigit);
         });
}

/// The first word that should be a full version and is not.
std::optional<StringRef> looseVersionIn(StringRef verb, Words words) {
  if (!llvm::is_contained({"require", "exclude", "replace"}, verb))
    return std::nullopt;
  for (auto [before, word] : llvm::zip(words, llvm::drop_begin(words)))
    if (before != "=>" && word != "=>" && !isFullVersion(word))
      return word;
  return std::nullopt;
}

/// A published go.mod cannot be mended, so v1.2 in one stands for v1.2.0.
std::string completed(StringRef version) {
  const bool isIncompatible = version.consume_back("+incompatible");
  std::string text = version.split('+').first.str();
  while (!StringRef(text).contains('-') && StringRef(text).count('.') < 2)
    text += ".0";
  return isIncompatible ? text + "+incompatible" : text;
}

/// Likewise, `go 1.20.x` stands for `go 1.20`.
StringRef lenientGoVersion(StringRef text) {
  text.consume_front("v");
  return GoVersion::parse(text) ? text
                                : text.take_front(text.find_first_not_of("0123456789", std::size("1.") - 1));
}

bool addReplacement(ModFile &file, Words words, StringRef base) {
  const auto *arrow = llvm::find(words, "=>");
  if (arrow == words.end())
    return false;
  Words from(words.begin(), arrow);
  Words to(arrow + 1, words.end());
  if (from.empty() || from.size() > 2 || to.empty() || to.size() != (isFolderPath(to[0]) ? 1 : 2))
    return false;
  file.replacements.push_back({ModFile::Reference::fromWords(from), ModFile::Reference::fromWords(to),
                               to.size() == 1 ? folderFrom(base, to[0]) : ""});
  return true;
}

bool setGoVersion(ModFile &file, StringRef text) {
  const std::optional<GoVersion> version = GoVersion::parse(text);
  file.go = version.value_or(file.go);
  return version && !std::exchange(file.hasGoLine, true);
}

/// Returns whether the directive is known and well-formed.
bool apply(ModFile &file, StringRef verb, Words words, StringRef base) {
  const bool hasOne = words.size() == 1;
  if (verb == "go" && hasOne)
    return setGoVersion(file, words[0]);
  if (verb == "module" && hasOne && file.modulePath.empty())
    file.modulePath = words[0];
  else if (verb == "require" && words.size() == 2)
    file.requirements.push_back({words[0].str(), completed(words[1])});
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

ModFile::Reference ModFile::Reference::fromWords(Words words) {
  return {words.empty() ? "" : words[0].str(), words.size() < 2 ? "" : words[1].str()};
}

std::string describeTooNew(const GoVersion &needed, const GoVersion &newest) {
  return "needs go " + needed.text() + ", and lowgo compiles the library of go " + newest.text();
}

llvm::Expected<ModFile> ModFile::read(StringRef path, Role role, const GoVersion &newest) {
  auto file = llvm::MemoryBuffer::getFile(path);
  if (file)
    return parse((*file)->getBuffer(), path, role, newest);
  if (file.getError() == std::errc::no_such_file_or_directory)
    return ModFile();
  return llvm::createStringError("cannot read " + path + ": " + file.getError().message());
}

llvm::Expected<ModFile> ModFile::parse(StringRef text, StringRef path, Role role, const GoVersion &newest) {
  text = source::withoutByteOrderMark(text);
  if (llvm::Error error = checkEncoding(path, text))
    return error;
  ModFile file;
  if (role == Role::Workspace)
    file.go = firstVersionWithWorkspaces;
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
    if (words.empty() || (block.empty() && words.drop_front() == Words{"(", ")"}))
      continue;
    if (block.empty() ? words.drop_front() == Words{"("} : words == Words{")"}) {
      block = block.empty() ? words.front() : "";
      continue;
    }
    const StringRef verb = block.empty() ? words.consume_front() : block;
    if (role == Role::Dependency && !belongsIn(role, verb))
      continue;
    if (role == Role::Dependency && verb == "go" && words.size() == 1)
      tokens.back() = lenientGoVersion(tokens.back());
    if (!belongsIn(role, verb) || !apply(file, verb, words, llvm::sys::path::parent_path(path)))
      return fail("unknown or malformed directive: " + verb);
    if (const std::optional<StringRef> version = looseVersionIn(verb, words);
        version && role != Role::Dependency)
      return fail(*version + " is not a full version such as v1.2.3; `go mod tidy` looks it up");
    if (file.go > newest)
      return fail((role == Role::Workspace ? "the workspace " : "the module ") +
                  describeTooNew(file.go, newest));
  }
  if (!block.empty())
    return fail("the " + block + " block is not closed");
  return file;
}

} // namespace lowgo::packages
