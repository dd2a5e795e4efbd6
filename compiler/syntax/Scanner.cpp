// Names, operators and semicolons. The text ends in a NUL, so looking one byte ahead is always safe.
#include "syntax/Scanner.h"

#include "source/Encoding.h"
#include "syntax/Characters.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>

#include <array>
#include <cstring>

namespace lowgo::syntax {
namespace {

using diagnostics::Error;

constexpr Error<> utf16Source{"utf16-source", "the file is UTF-16, but Go source must be saved as UTF-8"};
constexpr Error<> invalidUtf8{"invalid-utf8", "these bytes are not UTF-8"};
constexpr Error<> nulInSource{"nul-in-source", "Go source holds no NUL bytes"};
constexpr Error<> strayByteOrderMark{"stray-byte-order-mark",
                                     "a byte-order mark belongs only at the start of a file"};
constexpr Error<std::string, llvm::StringRef> invalidCharacter{
    "invalid-character", "U+{0} '{1}' has no meaning outside strings and comments"};
constexpr Error<llvm::StringRef> digitStartsName{"digit-starts-name",
                                                 "a name starts with a letter, and '{0}' is a digit"};

constexpr int32_t byteOrderMark = 0xFEFF;
/// A file with more faults in its encoding than this is not text at all.
constexpr unsigned maxEncodingErrors = 20;

constexpr auto isNameByte = [] {
  std::array<bool, 256> table{};
  for (unsigned c = 0; c < table.size(); ++c)
    table[c] = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
  return table;
}();

bool continuesName(char c) { return isNameByte[static_cast<uint8_t>(c)]; }

Token keywordOrName(llvm::StringRef word) {
  return llvm::StringSwitch<Token>(word)
      .Case("break", Token::Break)
      .Case("case", Token::Case)
      .Case("chan", Token::Chan)
      .Case("const", Token::Const)
      .Case("continue", Token::Continue)
      .Case("default", Token::Default)
      .Case("defer", Token::Defer)
      .Case("else", Token::Else)
      .Case("fallthrough", Token::Fallthrough)
      .Case("for", Token::For)
      .Case("func", Token::Func)
      .Case("go", Token::Go)
      .Case("goto", Token::Goto)
      .Case("if", Token::If)
      .Case("import", Token::Import)
      .Case("interface", Token::Interface)
      .Case("map", Token::Map)
      .Case("package", Token::Package)
      .Case("range", Token::Range)
      .Case("return", Token::Return)
      .Case("select", Token::Select)
      .Case("struct", Token::Struct)
      .Case("switch", Token::Switch)
      .Case("type", Token::Type)
      .Case("var", Token::Var)
      .Default(Token::Name);
}

bool mayEndStatement(Token token) {
  switch (token) {
  case Token::Name:
  case Token::Break:
  case Token::Continue:
  case Token::Fallthrough:
  case Token::Return:
  case Token::Increment:
  case Token::Decrement:
  case Token::RightParen:
  case Token::RightBracket:
  case Token::RightBrace: return true;
  default: return isLiteral(token);
  }
}

/// Whether all the bytes are from 1 to 127. It has no early exit, so that it is vectorised.
bool isPlainAscii(llvm::StringRef text) {
  int8_t least = 1;
  for (const char c : text)
    least = std::min(least, static_cast<int8_t>(c));
  return least > 0;
}

} // namespace

Scanner::Scanner(File &file, diagnostics::Diagnostics &diagnostics)
    : file(file), diagnostics(diagnostics), begin(file.source->text().begin()), cursor(begin),
      end(file.source->text().end()) {}

void Scanner::checkEncoding() {
  const llvm::StringRef all = file.source->text();
  if (source::isUtf16(all)) {
    fail(posOf(begin), utf16Source);
    return abandon();
  }
  if (isPlainAscii(all))
    return;
  unsigned faults = 0;
  for (size_t offset = 0; offset < all.size();) {
    if (static_cast<int8_t>(all[offset]) > 0) {
      ++offset;
      continue;
    }
    const Rune rune = decodeUtf8(all.substr(offset));
    if (rune.fault != nullptr || rune.value == 0 || rune.value == byteOrderMark) {
      const Error<> &wellEncoded = rune.value == 0 ? nulInSource : strayByteOrderMark;
      fail(posOf(begin + offset), rune.fault != nullptr ? invalidUtf8 : wellEncoded);
      if (++faults == maxEncodingErrors)
        return abandon();
    }
    offset += rune.bytes;
  }
}

void Scanner::rescanFrom(Pos from) {
  cursor = begin + file.source->offsetOf(from);
  isRescan = true;
}

Scanner Scanner::scout() const {
  Scanner copy(file, diagnostics);
  copy.cursor = cursor;
  copy.newlineEndsStatement = newlineEndsStatement;
  copy.isRescan = copy.isScout = true;
  copy.next();
  return copy;
}

void Scanner::abandon() {
  cursor = end;
  token = Token::EndOfFile;
  newlineEndsStatement = false;
  isAbandoned = true;
}

bool Scanner::isFirstErrorOnLine(Pos where) {
  if (isScout)
    return false;
  file.hasSyntaxErrors = true;
  const unsigned line = file.source->locatePhysically(where).line;
  return std::exchange(lastErrorLine, line) != line && !isAbandoned;
}

bool Scanner::accept(char expected) {
  if (*cursor != expected)
    return false;
  ++cursor;
  return true;
}

void Scanner::next() {
  do {
    while (*cursor == ' ' || *cursor == '\t' || *cursor == '\r' || (*cursor == '\n' && !newlineEndsStatement))
      ++cursor;
    pos = posOf(cursor);
  } while (!scanToken());
  newlineEndsStatement = mayEndStatement(token);
}

void Scanner::scanSemicolon(llvm::StringRef cause) {
  token = Token::Semicolon;
  text = cause;
}

/// Returns false if it only passed over a comment or a bad character.
bool Scanner::scanToken() {
  const char first = *cursor;
  if (llvm::isDigit(first) || (first == '.' && llvm::isDigit(cursor[1]))) {
    scanNumber();
    return true;
  }
  if (continuesName(first))
    return scanName();
  if (cursor == end) {
    token = Token::EndOfFile;
    if (newlineEndsStatement)
      scanSemicolon("");
    return true;
  }
  ++cursor;
  switch (first) {
  case '\n': scanSemicolon("\n"); break;
  case ';': scanSemicolon(";"); break;
  case '"':
  case '\'': scanQuoted(first); break;
  case '`': scanRawString(); break;
  case '(': token = Token::LeftParen; break;
  case '[': token = Token::LeftBracket; break;
  case '{': token = Token::LeftBrace; break;
  case ')': token = Token::RightParen; break;
  case ']': token = Token::RightBracket; break;
  case '}': token = Token::RightBrace; break;
  case ',': token = Token::Comma; break;
  case '~': token = Token::Tilde; break;
  case ':': token = accept('=') ? Token::Define : Token::Colon; break;
  case '=': token = accept('=') ? Token::Equal : Token::Assign; break;
  case '!': token = accept('=') ? Token::NotEqual : Token::Not; break;
  case '*': scanOperator(Token::Mul); break;
  case '%': scanOperator(Token::Rem); break;
  case '^': scanOperator(Token::Xor); break;
  case '+': scanDoubledOrOperator('+', Token::Increment, Token::Add); break;
  case '-': scanDoubledOrOperator('-', Token::Decrement, Token::Sub); break;
  case '|': scanDoubledOrOperator('|', Token::OrOr, Token::Or); break;
  case '&':
    if (accept('^'))
      scanOperator(Token::AndNot);
    else
      scanDoubledOrOperator('&', Token::AndAnd, Token::And);
    break;
  case '<':
    if (accept('-'))
      token = Token::Arrow;
    else
      scanAngle('<', Token::Less, Token::LessEqual, Token::Shl);
    break;
  case '>': scanAngle('>', Token::Greater, Token::GreaterEqual, Token::Shr); break;
  case '.':
    token = rest().starts_with("..") ? Token::Ellipsis : Token::Dot;
    cursor += token == Token::Ellipsis ? 2 : 0;
    break;
  case '/': return scanCommentOrDivision();
  default: --cursor; return scanName();
  }
  return true;
}

/// Starts after the slash. Returns false for a comment, unless that stands for a semicolon.
bool Scanner::scanCommentOrDivision() {
  if (accept('/')) {
    scanLineComment();
    return false;
  }
  if (accept('*')) {
    scanSemicolon("\n");
    return scanBlockComment() && newlineEndsStatement;
  }
  scanOperator(Token::Div);
  return true;
}

void Scanner::scanDoubledOrOperator(char sign, Token doubled, Token op) {
  if (accept(sign))
    token = doubled;
  else
    scanOperator(op);
}

void Scanner::scanOperator(Token op) {
  assignedOperator = op;
  token = accept('=') ? Token::OperatorAssign : op;
}

void Scanner::scanAngle(char angle, Token comparison, Token orEqual, Token shift) {
  if (accept(angle))
    scanOperator(shift);
  else
    token = accept('=') ? orEqual : comparison;
}

/// Also passes over characters that belong to no token, and returns false if it found only such a one.
bool Scanner::scanName() {
  const char *start = cursor;
  for (;;) {
    while (continuesName(*cursor))
      ++cursor;
    if (llvm::isASCII(*cursor) && cursor != start)
      break;
    const Rune rune = decodeUtf8(rest());
    const bool isFirst = cursor == start;
    const llvm::StringRef character = rest().take_front(rune.bytes);
    const bool fits = isLetter(rune.value) || isDigit(rune.value);
    if (isFirst && isDigit(rune.value))
      fail(pos, digitStartsName, character);
    else if (!fits && rune.fault == nullptr && rune.value != 0 && rune.value != byteOrderMark)
      fail(posOf(cursor), invalidCharacter, llvm::utohexstr(rune.value, false, rune.value > 0xFFFF ? 0 : 4),
           character);
    cursor += rune.bytes;
    if (isFirst && !fits && (llvm::isASCII(*start) || rune.value == byteOrderMark))
      return false;
  }
  text = {start, static_cast<size_t>(cursor - start)};
  token = keywordOrName(text);
  return true;
}

void Scanner::skipToClosingBrace() {
  for (unsigned depth = 1; depth != 0;) {
    cursor += std::strcspn(cursor, "{}\"'`/");
    if (cursor == end)
      return abandon();
    switch (const char stop = *cursor++) {
    case '{': ++depth; break;
    case '}': --depth; break;
    case '"':
    case '\'': scanQuoted(stop); break;
    case '`': scanRawString(); break;
    case '/':
      if (accept('/'))
        scanLineComment();
      else if (accept('*'))
        scanBlockComment();
      break;
    default: break;
    }
  }
  token = Token::RightBrace;
  pos = posOf(cursor - 1);
  newlineEndsStatement = true;
}

} // namespace lowgo::syntax
