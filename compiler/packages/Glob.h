// Patterns for one file name, with the syntax of Go's path.Match. LLVM's match bytes, and give `[!` a
// meaning.
#pragma once

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

#include <optional>
#include <vector>

namespace lowgo::packages {

class Glob {
public:
  /// Nothing if the pattern is malformed.
  static std::optional<Glob> parse(llvm::StringRef pattern);

  bool matches(llvm::StringRef name) const;

private:
  /// A star, or a set that matches one character. `?` is the negation of the empty set.
  struct Term {
    bool isStar = false;
    bool isNegated = false;
    llvm::SmallVector<std::pair<int32_t, int32_t>, 1> ranges;

    bool accepts(int32_t character) const;
  };

  static bool parseSet(llvm::StringRef &pattern, Term &set);

  std::vector<Term> terms;
};

} // namespace lowgo::packages
