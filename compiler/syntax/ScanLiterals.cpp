// Number, rune and string literals. The scanner only finds their end and their faults; types::Folder gives
// them values.
#include "syntax/Characters.h"
#include "syntax/Scanner.h"

#include <llvm/ADT/StringExtras.h>

namespace lowgo::syntax {
namespace {

using diagnostics::Error;

constexpr Error<llvm::StringRef> malformedNumber{"malformed-number", "malformed number: {0}"};
constexpr Error<llvm::StringRef, unsigned> digitOutOfBase{"digit-out-of-base", "base {1} has no digit {0}"};
constexpr Error<llvm::StringRef> malformedEscape{"malformed-escape", "{0}"};
constexpr Error<llvm::StringRef> unterminatedLiteral{"unterminated-literal", "this {0} has no closing quote"};
constexpr Error<> notOneRune{"not-one-rune", "a rune literal must hold exactly one character"};

unsigned baseOfPrefix(char letter) {
  switch (llvm::toLower(letter)) {
  case 'x': return 16;
  case 'o': return 8;
  case 'b': return 2;
  default: return 10;
  }
}

/// Whether every `_` has a digit after it, and a digit or the base's prefix before it.
bool underscoresSeparateDigits(llvm::StringRef number, unsigned base) {
  const auto isDigitAt = [&](size_t i) {
    return i < number.size() && (base == 16 ? llvm::isHexDigit(number[i]) : llvm::isDigit(number[i]));
  };
  for (size_t i = number.find('_'); i != llvm::StringRef::npos; i = number.find('_', i + 1))
    if (!isDigitAt(i + 1) || !(isDigitAt(i - 1) || (base != 10 && i == 2)))
      return false;
  return true;
}

const char *faultOfForm(unsigned base, unsigned digits, bool hasPoint, char exponent,
                        unsigned exponentDigits) {
  if (digits == 0)
    return "it has no digits";
  if (hasPoint && base < 10)
    return "only decimal and hexadecimal literals may have a radix point";
  if (exponent == 'e' && base != 10)
    return "an e exponent goes only with decimal digits";
  if (exponent == 'p' && base != 16)
    return "a p exponent goes only with hexadecimal digits";
  if (exponent != 0 && exponentDigits == 0)
    return "nothing follows the letter of its exponent";
  if (exponent == 0 && hasPoint && base == 16)
    return "a hexadecimal fraction ends with a p exponent, such as p0";
  return nullptr;
}

} // namespace

/// Returns how many there are. Decimal digits are taken in any base, to be reported.
unsigned Scanner::scanDigits(unsigned base, const char *&firstTooLarge) {
  unsigned count = 0;
  for (; *cursor == '_' || llvm::hexDigitValue(*cursor) < std::max(base, 10U); ++cursor) {
    if (*cursor == '_')
      continue;
    ++count;
    if (firstTooLarge == nullptr && llvm::hexDigitValue(*cursor) >= base)
      firstTooLarge = cursor;
  }
  return count;
}

void Scanner::scanNumber() {
  const char *start = cursor;
  const unsigned base = *start == '0' ? baseOfPrefix(start[1]) : 10;
  const unsigned integerBase = *start == '0' && base == 10 ? 8 : base;
  cursor += base == 10 ? 0 : 2;

  const char *tooLarge = nullptr;
  unsigned digits = scanDigits(integerBase, tooLarge);
  const bool hasPoint = accept('.');
  if (hasPoint)
    digits += scanDigits(base, tooLarge);

  char exponent = llvm::toLower(*cursor);
  unsigned exponentDigits = 0;
  if (exponent == 'e' || exponent == 'p') {
    ++cursor;
    if (!accept('+'))
      accept('-');
    exponentDigits = scanDigits(10, tooLarge);
  } else {
    exponent = 0;
  }
  token = hasPoint || exponent != 0 ? Token::FloatLiteral : Token::IntLiteral;
  if (accept('i'))
    token = Token::ImaginaryLiteral;
  text = {start, static_cast<size_t>(cursor - start)};

  if (const char *fault = faultOfForm(base, digits, hasPoint, exponent, exponentDigits))
    fail(pos, malformedNumber, fault);
  else if (tooLarge != nullptr && (token == Token::IntLiteral || base != 10))
    fail(posOf(tooLarge), digitOutOfBase, llvm::StringRef(tooLarge, 1), integerBase);
  else if (!underscoresSeparateDigits(text, base))
    fail(pos, malformedNumber, "each _ needs a digit on both sides");
}

/// Starts after the opening quote.
void Scanner::scanQuoted(char quote) {
  const char *start = cursor - 1;
  token = quote == '"' ? Token::StringLiteral : Token::RuneLiteral;
  size_t characters = 0;
  for (; !accept(quote); ++characters) {
    if (*cursor == '\n' || cursor == end) {
      fail(posOf(start), unterminatedLiteral, quote == '"' ? "string" : "rune");
      text = quote == '"' ? "\"\"" : "'?'";
      return;
    }
    if (*cursor != '\\' && llvm::isASCII(*cursor)) {
      ++cursor;
      continue;
    }
    const Rune rune = decodeQuoted(rest(), quote);
    if (rune.fault != nullptr && *cursor == '\\')
      fail(posOf(cursor), malformedEscape, rune.fault);
    cursor += rune.bytes;
  }
  text = {start, static_cast<size_t>(cursor - start)};
  if (token == Token::RuneLiteral && characters != 1)
    fail(posOf(start), notOneRune);
}

/// Starts after the opening quote.
void Scanner::scanRawString() {
  const char *start = cursor - 1;
  token = Token::StringLiteral;
  const size_t length = rest().find('`');
  if (length == llvm::StringRef::npos) {
    fail(posOf(start), unterminatedLiteral, "string");
    text = "``";
    cursor = end;
    return;
  }
  text = {start, length + 2};
  cursor = text.end();
}

} // namespace lowgo::syntax
