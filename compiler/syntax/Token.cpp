// How tokens are written.
#include "syntax/Token.h"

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

} // namespace lowgo::syntax
