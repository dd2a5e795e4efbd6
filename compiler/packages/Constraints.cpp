#include "packages/Constraints.h"

#include "check/Check.h"
#include "packages/GoEnvironment.h"
#include "packages/Paths.h"
#include "source/Encoding.h"
#include "syntax/BuildConstraint.h"

#include "llvm/ADT/StringExtras.h"

namespace lowgo::packages {
namespace {

using llvm::StringRef;

constexpr StringRef systems[] = {"aix",     "android", "darwin",  "dragonfly", "freebsd", "hurd",
                                 "illumos", "ios",     "js",      "linux",     "nacl",    "netbsd",
                                 "openbsd", "plan9",   "solaris", "wasip1",    "windows", "zos"};
constexpr StringRef architectures[] = {
    "386",     "amd64",  "amd64p32", "arm",      "armbe",     "arm64",       "arm64be", "loong64",
    "mips",    "mipsle", "mips64",   "mips64le", "mips64p32", "mips64p32le", "ppc",     "ppc64",
    "ppc64le", "riscv",  "riscv64",  "s390",     "s390x",     "sparc",       "sparc64", "wasm"};
constexpr StringRef defaultTags[] = {"linux",
                                     "unix",
                                     "amd64",
                                     "amd64.v1",
                                     "gc",
                                     "lowgo",
                                     "goexperiment.regabiwrappers",
                                     "goexperiment.regabiargs",
                                     "goexperiment.dwarf5",
                                     "goexperiment.randomizedheapbase64",
                                     "goexperiment.greenteagc"};
constexpr StringRef portableTags[] = {"purego", "noasm", "math_big_pure_go"};

/// For the expression of a //go:build line. Nothing if it is malformed.
std::optional<bool> holds(StringRef expression, const llvm::StringSet<> &tags) {
  const auto fails = [&](StringRef tag, bool isNegated) -> unsigned {
    return tags.contains(tag) == isNegated;
  };
  const std::optional<unsigned> cost = syntax::costOfConstraint(expression, fails);
  return cost ? std::optional(*cost == 0) : std::nullopt;
}

/// Whether `line` starts with the word `keyword`, which is then removed.
bool consumeKeyword(StringRef &line, StringRef keyword) {
  return line.starts_with(keyword) &&
         (line.size() == keyword.size() || llvm::isSpace(line[keyword.size()])) &&
         line.consume_front(keyword);
}

} // namespace

Tags::Tags() {
  tags.insert_range(defaultTags);
  for (unsigned version = 1; version <= check::latestLanguageVersion; ++version)
    tags.insert("go1." + std::to_string(version));
  for (unsigned level = 2; level <= architectureLevel(); ++level)
    tags.insert("amd64.v" + std::to_string(level));
}

void Tags::set(StringRef tag) {
  if (tag.consume_front("!")) {
    tags.erase(tag);
    removed.insert(tag);
  } else {
    tags.insert(tag);
  }
}

void Tags::setUnlessRemoved(StringRef tag) {
  if (!removed.contains(tag))
    tags.insert(tag);
}

void Tags::preferPortable() {
  for (StringRef tag : portableTags)
    setUnlessRemoved(tag);
}

void Tags::forgetArchitecture() {
  tags.erase("amd64");
  tags.erase("amd64.v1");
}

bool Tags::matchesName(StringRef fileName) const {
  StringRef stem = fileName.split('.').first;
  stem.consume_back("_test");
  auto [front, last] = stem.rsplit('_');
  if (llvm::is_contained(architectures, last)) {
    StringRef system = front.rsplit('_').second;
    return tags.contains(last) && (tags.contains(system) || !llvm::is_contained(systems, system));
  }
  return tags.contains(last) || !llvm::is_contained(systems, last);
}

/// In `// +build a,b !c`, commas mean "and" and spaces "or".
bool Tags::matchesOldConstraint(StringRef line) const {
  return llvm::any_of(wordsOf(line), [&](StringRef choice) {
    return llvm::all_of(llvm::split(choice, ','), [&](StringRef tag) {
      bool negated = tag.consume_front("!");
      return !tag.empty() && !tag.starts_with("!") && tags.contains(tag) != negated;
    });
  });
}

std::optional<bool> Tags::matchesText(StringRef text) const {
  text = source::withoutByteOrderMark(text);
  // Lines in the old form count only where there is no //go:build, before a blank line, and before any
  // block comment.
  bool oldLinesHold = true;
  bool oldResult = true;
  bool sawBlockComment = false;
  std::optional<StringRef> expression;
  while (!text.empty()) {
    text = text.ltrim(" \t\r");
    if (text.consume_front("/*")) {
      text = text.split("*/").second;
      sawBlockComment = true;
      continue;
    }
    StringRef line;
    std::tie(line, text) = text.split('\n');
    if (line.empty()) {
      oldResult = sawBlockComment ? oldResult : oldLinesHold;
    } else if (consumeKeyword(line, "//go:build")) {
      if (std::exchange(expression, line))
        return std::nullopt;
    } else if (!line.consume_front("//")) {
      break;
    } else if (line = line.ltrim(); consumeKeyword(line, "+build")) {
      oldLinesHold &= matchesOldConstraint(line);
    }
  }
  return expression ? holds(*expression, tags) : oldResult;
}

} // namespace lowgo::packages
