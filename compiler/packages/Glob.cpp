#include "packages/Glob.h"

#include "syntax/Characters.h"

#include "llvm/ADT/STLExtras.h"

namespace lowgo::packages {
namespace {

using llvm::StringRef;

int32_t takeRune(StringRef &text) {
  const syntax::Rune rune = syntax::decodeUtf8(text);
  text = text.drop_front(rune.bytes);
  return rune.value;
}

/// Character = any but those of `special` | "\" any .
std::optional<int32_t> takeCharacter(StringRef &pattern, StringRef special = "") {
  if (pattern.find_first_of(special) == 0)
    return std::nullopt;
  pattern.consume_front("\\");
  return pattern.empty() ? std::nullopt : std::optional(takeRune(pattern));
}

} // namespace

/// Set = "[" [ "^" ] Range { Range } "]" .  Range = Character [ "-" Character ] .
bool Glob::parseSet(StringRef &pattern, Term &set) {
  set.isNegated = pattern.consume_front("^");
  do {
    const std::optional<int32_t> low = takeCharacter(pattern, "-]");
    const std::optional<int32_t> high = pattern.consume_front("-") ? takeCharacter(pattern, "-]") : low;
    if (!low || !high)
      return false;
    set.ranges.emplace_back(*low, *high);
  } while (!pattern.consume_front("]"));
  return true;
}

/// Pattern = { "*" | "?" | Set | Character } .
std::optional<Glob> Glob::parse(StringRef pattern) {
  Glob glob;
  while (!pattern.empty()) {
    Term &term = glob.terms.emplace_back();
    if (pattern.consume_front("*")) {
      term.isStar = true;
    } else if (pattern.consume_front("?")) {
      term.isNegated = true;
    } else if (pattern.consume_front("[")) {
      if (!parseSet(pattern, term))
        return std::nullopt;
    } else if (const std::optional<int32_t> character = takeCharacter(pattern)) {
      term.ranges.emplace_back(*character, *character);
    } else {
      return std::nullopt;
    }
  }
  return glob;
}

bool Glob::Term::accepts(int32_t character) const {
  return isNegated != llvm::any_of(ranges, [&](auto range) {
           return range.first <= character && character <= range.second;
         });
}

/// `reached[n]` says whether the first n terms match the characters read so far.
bool Glob::matches(StringRef name) const {
  llvm::SmallVector<bool> reached = {true};
  for (const Term &term : terms)
    reached.push_back(reached.back() && term.isStar);
  while (!name.empty()) {
    const int32_t character = takeRune(name);
    llvm::SmallVector<bool> next = {false};
    for (auto [index, term] : llvm::enumerate(terms))
      next.push_back(term.isStar ? next[index] || reached[index + 1]
                                 : reached[index] && term.accepts(character));
    reached = std::move(next);
  }
  return reached.back();
}

} // namespace lowgo::packages
