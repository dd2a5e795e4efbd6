// Unicode in source text: character classes, UTF-8, and the escapes of rune and string literals.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <cstdint>
#include <string>

namespace lowgo::syntax {

struct Rune {
  int32_t value = 0;
  unsigned bytes = 1;          ///< How much of the text it takes up.
  bool isByte = false;         ///< An octal or hexadecimal escape, which is one byte in a string.
  const char *fault = nullptr; ///< Why it is malformed, if it is.
};

/// The first character of `text`, which is not empty.
Rune decodeUtf8(llvm::StringRef text);
/// The first character or escape of `text`, which is inside a literal delimited by `quote`.
Rune decodeQuoted(llvm::StringRef text, char quote);
/// Appends U+FFFD if `value` is no code point.
void appendUtf8(std::string &text, int64_t value);
/// The value of a string literal.
std::string unquote(llvm::StringRef literal);

bool isLetter(int32_t rune);
bool isDigit(int32_t rune);
bool isLower(int32_t rune);
bool isUpper(int32_t rune);

} // namespace lowgo::syntax
