// The tokens of Go. The tree names its operators with them too.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <cstdint>

namespace lowgo::syntax {

// clang-format off
enum class Token : uint8_t {
  EndOfFile, Name,
  IntLiteral, FloatLiteral, ImaginaryLiteral, RuneLiteral, StringLiteral,

  // Binary operators, a line for each precedence. Add, Sub, Xor, Mul (*p) and And (&x) are unary too.
  OrOr,
  AndAnd,
  Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual,
  Add, Sub, Or, Xor,
  Mul, Div, Rem, And, AndNot, Shl, Shr,

  Not, Tilde, Arrow,
  Assign, Define, OperatorAssign, Increment, Decrement,
  LeftParen, LeftBracket, LeftBrace, RightParen, RightBracket, RightBrace,
  Comma, Semicolon, Colon, Dot, Ellipsis,

  Break, Case, Chan, Const, Continue, Default, Defer, Else, Fallthrough, For, Func, Go, Goto,
  If, Import, Interface, Map, Package, Range, Return, Select, Struct, Switch, Type, Var,
};
// clang-format on

llvm::StringRef spelling(Token token);
/// For a message.
std::string quoted(Token token);

bool isUnaryOperator(Token token);
bool startsType(Token token);
/// Whether a statement or declaration begins with it, and no part of an expression.
bool onlyStartsStatement(Token token);

/// From 1 for || to 5 for *, or 0 if `token` is no binary operator.
constexpr int precedence(Token token) {
  if (token < Token::OrOr || token > Token::Shr)
    return 0;
  if (token >= Token::Mul)
    return 5;
  if (token >= Token::Add)
    return 4;
  if (token >= Token::Equal)
    return 3;
  return token == Token::AndAnd ? 2 : 1;
}

constexpr bool isComparison(Token token) { return precedence(token) == 3; }
constexpr bool isShift(Token token) { return token == Token::Shl || token == Token::Shr; }
constexpr bool isOpeningBracket(Token token) {
  return token >= Token::LeftParen && token <= Token::LeftBrace;
}
constexpr bool isClosingBracket(Token token) {
  return token >= Token::RightParen && token <= Token::RightBrace;
}
constexpr Token closerOf(Token opening) {
  if (opening == Token::LeftParen)
    return Token::RightParen;
  return opening == Token::LeftBracket ? Token::RightBracket : Token::RightBrace;
}
constexpr bool isKeyword(Token token) { return token >= Token::Break; }
constexpr bool isLiteral(Token token) { return token >= Token::IntLiteral && token <= Token::StringLiteral; }

} // namespace lowgo::syntax
