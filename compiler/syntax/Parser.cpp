// The parser's entry points, and its steps over tokens and lists.
#include "syntax/Parser.h"

#include "source/Encoding.h"

namespace lowgo::syntax {
namespace {

using diagnostics::Error;

constexpr Error<> bareCarriageReturns{"bare-carriage-returns",
                                      "the lines end in CR alone, but Go source needs LF or CRLF"};
constexpr Error<unsigned> nestedTooDeeply{"nested-too-deeply",
                                          "nesting is deeper than the limit of {0} levels"};
constexpr Error<unsigned> chainTooLong{
    "chain-too-long", "a chain of operations, else-ifs or cases is longer than the limit of {0}"};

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
  Scanner scout = Scanner(file, foundAgainLater).scout();
  while (scout.token != Token::EndOfFile && (scout.token != Token::Name || scout.text != name))
    scout.next();
  return scout.token == Token::Name;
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

/// Among brackets that do not match, a brace counts for most: it also closes what was left open inside it.
void Parser::advance() {
  const Token passed = token();
  if (passed == Token::EndOfFile)
    return;
  if (isOpeningBracket(passed)) {
    openBrackets.push_back({passed, scanner.pos});
  } else if (passed == Token::RightBrace) {
    while (!openBrackets.empty() && openBrackets.pop_back_val().token != Token::LeftBrace) {
    }
  } else if (isClosingBracket(passed) && !openBrackets.empty() &&
             closerOf(openBrackets.back().token) == passed) {
    openBrackets.pop_back();
  }
  scanner.next();
}

void Parser::expect(Token expected) {
  if (!accept(expected))
    missing(quoted(expected));
}

/// Moves from a `{` to past its `}`, in text that is known to be valid.
void Parser::skipBraces() {
  scanner.skipToClosingBrace();
  scanner.next();
}

/// Items = { Item ";" } [ Item ] , up to `close`. Here the parser finds its way again after an error.
void Parser::parseItems(Token close, ParseItem parseItem) {
  const size_t depth = openBrackets.size();
  while (!at(close) && !at(Token::EndOfFile)) {
    parseItem();
    if (!accept(Token::Semicolon) && !at(close))
      missing("the end of the line");
    if (isLost)
      skipBrokenItem(depth);
  }
}

/// Lines = open Items close . Returns the position of the closing bracket.
Pos Parser::parseLines(Token open, ParseItem parseItem) {
  expect(open);
  parseItems(closerOf(open), parseItem);
  const Pos end = scanner.pos;
  expect(closerOf(open));
  return end;
}

/// CommaList = open { Item "," } [ Item ] close . Returns the position of the closing bracket.
Pos Parser::parseCommaList(Token open, ParseItem parseItem) {
  const Token close = closerOf(open);
  expect(open);
  for (bool mayGoOn = true; mayGoOn && !at(close); mayGoOn = accept(Token::Comma))
    parseItem();
  const Pos end = scanner.pos;
  if (!accept(close))
    missing("a comma or " + quoted(close),
            scanner.isAtEndOfLine() ? "a list that goes on in the next line needs a comma here" : "");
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
