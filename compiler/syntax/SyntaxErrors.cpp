// What the parser says of a mistake, and how it goes on. Parser.h has the rule.
#include "syntax/Parser.h"

namespace lowgo::syntax {
namespace {

using diagnostics::Error;

constexpr Error<llvm::StringRef, std::string, std::string, std::string> wrongToken{
    "wrong-token", "syntax error in {0}: wanted {1}, but found {2}{3}"};
constexpr Error<llvm::StringRef, std::string> refusedForm{"refused-form", "syntax error in {0}: {1}"};

std::string describeToken(const Scanner &scanner) {
  constexpr size_t longestShown = 40;
  if (scanner.token == Token::Name || isLiteral(scanner.token))
    return ("the " + spelling(scanner.token) + " " + scanner.text.take_front(longestShown).split('\n').first)
        .str();
  if (scanner.token == Token::EndOfFile || (scanner.token == Token::Semicolon && scanner.text.empty()))
    return "the end of the file";
  if (scanner.isAtEndOfLine())
    return "the end of the line";
  if (scanner.token == Token::OperatorAssign)
    return "`" + spelling(scanner.assignedOperator).str() + "=`";
  return (isKeyword(scanner.token) ? "the keyword " : "") + quoted(scanner.token);
}

} // namespace

/// The current token cannot go on with what is being read, so the parser is lost.
void Parser::missing(const llvm::Twine &expected, llvm::StringRef remedy) {
  const bool isAtEnd = scanner.token == Token::EndOfFile;
  // After an error, running into the end of the file is a consequence and no news.
  if (std::exchange(isLost, true) || (isAtEnd && file.hasSyntaxErrors))
    return;
  std::string advice = remedy.empty() ? "" : "; " + remedy.str();
  if (isAtEnd && !openBrackets.empty())
    advice = "; the " + quoted(openBrackets.back().token) + " in line " +
             std::to_string(file.source->locatePhysically(openBrackets.back().pos).line) + " is still open";
  scanner.fail(scanner.pos, wrongToken, construct, expected.str(), describeToken(scanner), advice);
}

/// What has been read is clear, but not allowed. The parser goes on from where it is.
void Parser::refuse(Pos pos, const llvm::Twine &complaint) {
  if (!isLost)
    scanner.fail(pos, refusedForm, construct, complaint.str());
}

/// `depth` brackets were open where the item began. If one of those closes first, the list ends there.
void Parser::skipBrokenItem(size_t depth) {
  const auto closeAllButBraces = [&] {
    while (openBrackets.size() > depth && openBrackets.back().token != Token::LeftBrace)
      openBrackets.pop_back();
  };
  for (isLost = false; !at(Token::EndOfFile); advance()) {
    // Neither can stand directly in parentheses or square brackets, so those were never closed.
    if (at(Token::RightBrace) || (scanner.isAtEndOfLine() && onlyStartsStatement(ahead.next())))
      closeAllButBraces();
    if (openBrackets.size() > depth)
      continue;
    if (accept(Token::Semicolon))
      return;
    if (depth > 0 && at(closerOf(openBrackets.back().token)))
      return;
    if (depth > 0 && at(Token::RightBrace))
      break; // This list was never closed, and the block around it takes over.
  }
  isLost = true;
}

} // namespace lowgo::syntax
