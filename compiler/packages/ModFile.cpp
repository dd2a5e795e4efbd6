#include "packages/ModFile.h"

#include "check/Check.h"
#include "packages/Distribution.h"
#include "packages/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"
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

/// Returns what is wrong with the directive, if anything.
std::string apply(ModFile &file, StringRef verb, Words words, StringRef base) {
  constexpr StringRef withoutEffect[] = {"toolchain", "retract"};
  bool hasOne = words.size() == 1;
  if (verb == "module" && hasOne) {
    file.modulePath = words[0];
  } else if (auto version = hasOne ? parseLanguageVersion(words[0]) : std::nullopt; verb == "go" && version) {
    if (*version > check::latestLanguageVersion)
      return "the module needs go " + words[0].str() + ", and lowgo compiles go 1." +
             std::to_string(check::latestLanguageVersion);
    file.languageVersion = *version;
  } else if (verb == "require" && words.size() == 2) {
    file.requirements.push_back({words[0].str(), words[1].str()});
  } else if (verb == "exclude" && words.size() == 2) {
    file.exclusions.push_back({words[0].str(), words[1].str()});
  } else if (verb == "ignore" && hasOne) {
    file.ignoredFolders.push_back(words[0].str());
  } else if (verb == "tool" && hasOne) {
    file.tools.push_back(words[0].str());
  } else if (verb == "godebug" && hasOne) {
    file.debugSettings.push_back(words[0].str());
  } else if (verb == "use" && hasOne) {
    file.usedFolders.push_back(folderFrom(base, words[0]));
  } else if (verb == "replace" ? !addReplacement(file, words, base)
                               : !llvm::is_contained(withoutEffect, verb)) {
    return "unknown or malformed directive: " + verb.str();
  }
  return "";
}

} // namespace

llvm::Expected<ModFile> ModFile::read(StringRef path, Role role) { return parse(readText(path), path, role); }

llvm::Expected<ModFile> ModFile::parse(StringRef text, StringRef path, Role role) {
  text.consume_front("\xEF\xBB\xBF");
  if (llvm::hasUTF16ByteOrderMark({text.data(), text.size()}))
    return llvm::createStringError(path + ": the file is in UTF-16; save it as UTF-8");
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
      if (std::string fault = apply(file, verb, words, llvm::sys::path::parent_path(path)); !fault.empty())
        return fail(fault);
    }
  }
  if (!block.empty())
    return fail("the " + block + " block is not closed");
  return file;
}

} // namespace lowgo::packages
