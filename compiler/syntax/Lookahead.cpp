#include "syntax/Lookahead.h"

#include <llvm/ADT/STLExtras.h>

namespace lowgo::syntax {
namespace {

/// Moves from an opening bracket to the one that closes it.
void skipGroup(Scanner &scout) {
  for (size_t depth = 1; depth > 0 && scout.token != Token::EndOfFile;) {
    scout.next();
    depth += isOpeningBracket(scout.token);
    depth -= isClosingBracket(scout.token);
  }
}

/// What the tokens of `P *X` or `P (X)` show, up to the closing bracket. Both can be a constant expression,
/// and the specification then takes them for one. Parentheses that only group are looked into, and no other
/// brackets.
struct Evidence {
  bool hasComma = false;       ///< Which no array length has.
  bool hasTypeLiteral = false; ///< Or a tilde.
  bool makesValue = false;     ///< A composite literal or a conversion, as in len([2]int{}).

  explicit Evidence(Scanner &scout) {
    size_t groups = 0;
    bool hasFunc = false; // After which parentheses are those of its signature.
    for (Token previous = Token::Comma; scout.token != Token::RightBracket && scout.token != Token::EndOfFile;
         previous = scout.token, scout.next()) {
      const Token token = scout.token;
      const bool followsOperand = previous == Token::Name || isClosingBracket(previous);
      const bool onlyGroups = token == Token::LeftParen && !followsOperand && previous != Token::Func;
      hasFunc |= token == Token::Func;
      hasComma |= token == Token::Comma && groups == 0;
      hasTypeLiteral |=
          token == Token::LeftBracket ? !followsOperand : isKeyword(token) || token == Token::Tilde;
      makesValue |= token == Token::LeftParen && previous != Token::RightBracket && !onlyGroups && !hasFunc;
      makesValue |= token == Token::LeftBrace && previous != Token::Struct && previous != Token::Interface;
      groups += onlyGroups;
      groups -= token == Token::RightParen && groups > 0;
      if (isOpeningBracket(token) && !onlyGroups)
        skipGroup(scout);
    }
  }
};

} // namespace

Token Lookahead::next() const { return scanner.scout().token; }

Token Lookahead::tokenAfterBrackets(Scanner &scout) {
  const std::uint32_t first = scout.offset();
  for (llvm::SmallVector<std::uint32_t> open; !afterBrackets.contains(first);) {
    const Token passed = scout.token;
    if (passed == Token::LeftBracket)
      open.push_back(scout.offset());
    scout.next();
    if (passed == Token::RightBracket || passed == Token::EndOfFile)
      afterBrackets[open.pop_back_val()] = scout.token;
  }
  return afterBrackets[first];
}

bool Lookahead::isNameBeforeType() {
  Scanner scout = scanner.scout();
  if (scout.token == Token::LeftBracket)
    return startsType(tokenAfterBrackets(scout));
  return startsType(scout.token) || scout.token == Token::Ellipsis;
}

bool Lookahead::opensTypeParameters() const {
  Scanner scout = scanner.scout();
  if (scout.token != Token::Name)
    return false;
  scout.next();
  if (scout.token != Token::Mul && scout.token != Token::LeftParen)
    return startsType(scout.token) || scout.token == Token::Tilde || scout.token == Token::Comma;
  const Evidence evidence(scout);
  return evidence.hasComma || (evidence.hasTypeLiteral && !evidence.makesValue);
}

} // namespace lowgo::syntax
