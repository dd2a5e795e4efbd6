// How tokens are written, and what they can begin.
#include "syntax/Token.h"

#include <llvm/ADT/STLExtras.h>

#include <array>

namespace lowgo::syntax {

llvm::StringRef spelling(Token token) {
  // clang-format off
  static constexpr auto spellings = std::to_array<llvm::StringRef>({
      "end of file", "name",
      "literal", "literal", "literal", "literal", "literal",
      "||", "&&", "==", "!=", "<", "<=", ">", ">=", "+", "-", "|", "^", "*", "/", "%", "&", "&^", "<<", ">>",
      "!", "~", "<-",
      "=", ":=", "op=", "++", "--",
      "(", "[", "{", ")", "]", "}",
      ",", ";", ":", ".", "...",
      "break", "case", "chan", "const", "continue", "default", "defer", "else", "fallthrough", "for", "func",
      "go", "goto", "if", "import", "interface", "map", "package", "range", "return", "select", "struct",
      "switch", "type", "var",
  });
  // clang-format on
  static_assert(spellings.size() == static_cast<size_t>(Token::Var) + 1);
  return spellings[static_cast<size_t>(token)];
}

std::string quoted(Token token) { return "`" + spelling(token).str() + "`"; }

bool isUnaryOperator(Token token) {
  using enum Token;
  return llvm::is_contained({Add, Sub, Not, Xor, Mul, And, Arrow, Tilde}, token);
}

bool startsType(Token token) {
  using enum Token;
  return llvm::is_contained({Name, Mul, LeftParen, LeftBracket, Arrow, Chan, Map, Func, Struct, Interface},
                            token);
}

bool onlyStartsStatement(Token token) {
  return isKeyword(token) && !startsType(token) && token != Token::Range;
}

} // namespace lowgo::syntax
