// The parser's entry points, its lists, and its recovery from errors.
#include "syntax/Parser.h"

#include "source/Encoding.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Twine.h>

namespace lowgo::syntax {
namespace {

using diagnostics::Error;

constexpr Error<llvm::StringRef> invalidSyntax{"invalid-syntax", "syntax error: {0}"};
constexpr Error<> bareCarriageReturns{"bare-carriage-returns",
                                      "the lines end in CR alone, but Go source needs LF or CRLF"};
constexpr Error<unsigned> nestedTooDeeply{"nested-too-deeply",
                                          "nesting is deeper than the limit of {0} levels"};
constexpr Error<unsigned> chainTooLong{
    "chain-too-long", "a chain of operations, else-ifs or cases is longer than the limit of {0}"};

bool startsStatement(Token token) {
  return llvm::is_contained({Token::Break, Token::Const, Token::Continue, Token::Defer, Token::Fallthrough,
                             Token::For, Token::Go, Token::Goto, Token::If, Token::Return, Token::Select,
                             Token::Switch, Token::Type, Token::Var},
                            token);
}

std::string describeToken(const Scanner &scanner) {
  constexpr size_t longestShown = 40;
  std::string text = spelling(scanner.token).str();
  if (scanner.token == Token::Name || isLiteral(scanner.token))
    return text + " " + scanner.text.take_front(longestShown).split('\n').first.str();
  if (isKeyword(scanner.token))
    return "keyword " + text;
  switch (scanner.token) {
  case Token::Semicolon: return scanner.text.str();
  case Token::Comma: return "comma";
  case Token::OperatorAssign: return spelling(scanner.assignedOperator).str() + "=";
  default: return text;
  }
}

} // namespace

std::unique_ptr<File> parseFile(source::File &source, ParseMode mode, diagnostics::Diagnostics &diagnostics) {
  auto file = std::make_unique<File>();
  file->source = &source;
  file->bodiesSkipped = mode != ParseMode::Full;
  Parser(*file, mode, diagnostics).parseSourceFile();
  if (file->hasSyntaxErrors && source::endsLinesInCarriageReturns(source.text()))
    diagnostics.report(source.posAt(0), bareCarriageReturns);
  return file;
}

bool mentionsName(source::File &source, llvm::StringRef name) {
  if (!source.text().contains(name))
    return false;
  File file{.source = &source};
  const source::FileSet noFiles;
  diagnostics::Diagnostics foundAgainLater(noFiles);
  Scanner scanner(file, foundAgainLater);
  scanner.rescanFrom(source.posAt(0));
  do
    scanner.next();
  while (scanner.token != Token::EndOfFile && (scanner.token != Token::Name || scanner.text != name));
  return scanner.token == Token::Name;
}

void parseSkippedBody(File &file, Function &function, diagnostics::Diagnostics &diagnostics) {
  function.body = Parser(file, ParseMode::Full, diagnostics).parseBodyAt(function.bodyPos);
}

BlockStmt *Parser::parseBodyAt(Pos brace) {
  scanner.rescanFrom(brace);
  scanner.next();
  inFunction = true;
  return parseBlock();
}

void Parser::syntaxError(Pos pos, llvm::StringRef message) {
  // After an error, running into the end of the file is a consequence and no news.
  if (!at(Token::EndOfFile) || !file.hasSyntaxErrors)
    scanner.fail(pos, invalidSyntax, message);
}

/// `detail` continues the sentence "unexpected TOKEN".
void Parser::unexpected(llvm::StringRef detail) {
  syntaxError(scanner.pos, "unexpected " + describeToken(scanner) +
                               (detail.starts_with("expected") ? ", " : " ") + detail.str());
}

void Parser::expect(Token expected) {
  if (accept(expected))
    return;
  unexpected("expected " + spelling(expected).str());
  scanner.next();
}

/// In a function it also stops at a keyword that begins a statement.
void Parser::skipTo(std::initializer_list<Token> stops) {
  while (!at(Token::EndOfFile) && !llvm::is_contained(stops, token()) &&
         !(inFunction && startsStatement(token())))
    scanner.next();
}

/// List = [ Item { separator Item } [ separator ] ] close .
/// `parseItem` returns whether more may follow. Returns the position of `close`.
Pos Parser::parseList(llvm::StringRef what, Token separator, Token close,
                      llvm::function_ref<bool()> parseItem) {
  for (bool more = true; more && !at(close) && !at(Token::EndOfFile);) {
    more = parseItem();
    if (accept(separator) || at(close))
      continue;
    unexpected(("in " + what + "; possibly missing " +
                (separator == Token::Comma ? "comma" : "semicolon or newline") + " or " + spelling(close))
                   .str());
    skipTo({Token::RightParen, Token::RightBracket, Token::RightBrace});
    if (!at(close))
      return scanner.pos;
  }
  const Pos end = scanner.pos;
  expect(close);
  return end;
}

void Parser::refuseNesting() {
  scanner.fail(scanner.pos, nestedTooDeeply, maxNesting);
  scanner.abandon();
}

void Parser::addLink() {
  if (++links <= maxChain)
    return;
  scanner.fail(scanner.pos, chainTooLong, maxChain);
  scanner.abandon();
}

} // namespace lowgo::syntax
