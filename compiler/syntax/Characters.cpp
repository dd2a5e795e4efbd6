// Unicode in source text, on utf8proc.
#include "syntax/Characters.h"

#include <llvm/ADT/StringExtras.h>

#include <utf8proc.h>

#include <array>

namespace lowgo::syntax {
namespace {

constexpr int32_t replacementCharacter = 0xFFFD;

bool isCodePoint(int64_t value) {
  return value >= 0 && value <= INT32_MAX && utf8proc_codepoint_valid(static_cast<int32_t>(value));
}

/// An escape with `count` digits in `base` after its first `prefix` bytes.
Rune decodeNumericEscape(llvm::StringRef text, unsigned prefix, unsigned count, unsigned base) {
  int64_t value = 0;
  for (unsigned i = prefix; i < prefix + count; ++i) {
    if (i >= text.size() || llvm::hexDigitValue(text[i]) >= base)
      return {.bytes = i, .fault = "escape sequence has too few digits"};
    value = value * base + llvm::hexDigitValue(text[i]);
  }
  Rune rune{.value = static_cast<int32_t>(value), .bytes = prefix + count, .isByte = count < 4};
  if (rune.isByte && value > UINT8_MAX)
    rune.fault = "octal escape is greater than 255";
  else if (!isCodePoint(value))
    rune.fault = "Unicode has no character for this escape";
  return rune;
}

} // namespace

Rune decodeUtf8(llvm::StringRef text) {
  int32_t value = 0;
  const auto bytes = utf8proc_iterate(text.bytes_begin(), static_cast<utf8proc_ssize_t>(text.size()), &value);
  if (bytes <= 0)
    return {.value = replacementCharacter, .fault = "these bytes are not UTF-8"};
  return {.value = value, .bytes = static_cast<unsigned>(bytes)};
}

Rune decodeQuoted(llvm::StringRef text, char quote) {
  if (text.front() != '\\' || text.size() == 1)
    return decodeUtf8(text);
  const char letter = text[1];
  if (letter == quote)
    return {.value = quote, .bytes = 2};
  if (const size_t index = llvm::StringRef("abfnrtv\\").find(letter); index != llvm::StringRef::npos)
    return {.value = "\a\b\f\n\r\t\v\\"[index], .bytes = 2};
  if (letter >= '0' && letter <= '7')
    return decodeNumericEscape(text, 1, 3, 8);
  switch (letter) {
  case 'x': return decodeNumericEscape(text, 2, 2, 16);
  case 'u': return decodeNumericEscape(text, 2, 4, 16);
  case 'U': return decodeNumericEscape(text, 2, 8, 16);
  default: return {.fault = "Go has no such escape; a backslash itself is written \\\\"};
  }
}

void appendUtf8(std::string &text, int64_t value) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const int32_t rune = isCodePoint(value) ? static_cast<int32_t>(value) : replacementCharacter;
  text.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(rune, bytes.data()));
}

std::string unquote(llvm::StringRef literal) {
  llvm::StringRef text = literal.drop_front().drop_back();
  std::string value;
  if (literal.front() == '`') {
    value = text;
    std::erase(value, '\r');
    return value;
  }
  for (size_t escape = text.find('\\'); escape != llvm::StringRef::npos; escape = text.find('\\')) {
    value += text.take_front(escape);
    const Rune rune = decodeQuoted(text.substr(escape), '"');
    if (rune.isByte)
      value += static_cast<char>(rune.value);
    else
      appendUtf8(value, rune.value);
    text = text.substr(escape + rune.bytes);
  }
  return value += text;
}

bool isLetter(int32_t rune) {
  const utf8proc_category_t category = utf8proc_category(rune);
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
}

bool isDigit(int32_t rune) { return utf8proc_category(rune) == UTF8PROC_CATEGORY_ND; }
bool isLower(int32_t rune) { return utf8proc_category(rune) == UTF8PROC_CATEGORY_LL; }
bool isUpper(int32_t rune) { return utf8proc_category(rune) == UTF8PROC_CATEGORY_LU; }

} // namespace lowgo::syntax
