// Words as a shell must see them, in what lowgo prints for people to paste.
#pragma once

#include "llvm/ADT/StringExtras.h"

namespace lowgo::driver {

inline std::string quoteForShell(llvm::StringRef word) {
  return "'" + llvm::join(llvm::split(word, '\''), "'\\''") + "'";
}

inline std::string quoteIfNeeded(llvm::StringRef word) {
  const auto isPlain = [](char letter) {
    return llvm::isAlnum(letter) || llvm::StringRef("-_=+./,:@%").contains(letter);
  };
  return !word.empty() && llvm::all_of(word, isPlain) ? word.str() : quoteForShell(word);
}

} // namespace lowgo::driver
