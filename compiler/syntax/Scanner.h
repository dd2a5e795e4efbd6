// Source text to tokens, with semicolons inserted and directives collected from comments.
#pragma once

#include "diagnostics/Diagnostics.h"
#include "source/FileSet.h"
#include "syntax/Tree.h"

namespace lowgo::syntax {

class Scanner {
public:
  Scanner(File &file, diagnostics::Diagnostics &diagnostics);

  /// Reports what is not UTF-8 text, which the rest of the scanner then passes over in silence.
  void checkEncoding();
  /// Continues at `from`, in text that has been scanned before.
  void rescanFrom(Pos from);
  void next();
  /// From a `{`, moves to the matching `}` without making tokens. The text must be valid.
  void skipToClosingBrace();
  /// A copy that is at the next token. It reports nothing and collects no directives.
  [[nodiscard]] Scanner scout() const;
  /// Moves to the end of the file, for good.
  void abandon();

  /// Reports an error that makes the tree unfit for checking. Only the first on a line is shown.
  template <class... Args>
  void fail(Pos where, const diagnostics::Error<Args...> &error, const std::type_identity_t<Args> &...args) {
    if (isFirstErrorOnLine(where))
      diagnostics.report(where, error, args...);
  }

  /// Whether the token is a semicolon that nobody wrote.
  [[nodiscard]] bool isAtEndOfLine() const { return token == Token::Semicolon && text != ";"; }
  [[nodiscard]] std::uint32_t offset() const { return file.source->offsetOf(pos); }

  Token token = Token::EndOfFile;
  Token assignedOperator = Token::Add; ///< The operator in an OperatorAssign.
  Pos pos;
  llvm::StringRef
      text; ///< Of a name or literal. For a semicolon: itself, a newline, or nothing at the file's end.
  std::vector<Directive> pending; ///< Directives that no declaration has taken yet.

private:
  Pos posOf(const char *place) const { return file.source->posAt(place - begin); }
  llvm::StringRef rest() const { return {cursor, static_cast<size_t>(end - cursor)}; }
  bool accept(char expected);
  bool isFirstErrorOnLine(Pos where);

  bool scanToken();
  void scanSemicolon(llvm::StringRef cause);
  bool scanName();
  bool scanCommentOrDivision();
  void scanDoubledOrOperator(char sign, Token doubled, Token op);
  void scanOperator(Token op);
  void scanAngle(char angle, Token comparison, Token orEqual, Token shift);
  void scanNumber();
  unsigned scanDigits(unsigned base, const char *&firstTooLarge);
  void scanQuoted(char quote);
  void scanRawString();

  void scanLineComment();
  bool scanBlockComment();
  void addGoDirective(llvm::StringRef comment, bool startsLine);
  void addLineDirective(llvm::StringRef arguments, const char *appliesFrom);

  File &file;
  diagnostics::Diagnostics &diagnostics;
  const char *begin;
  const char *cursor;
  const char *end;
  bool newlineEndsStatement = false;
  bool isRescan = false;
  bool isAbandoned = false;
  bool isScout = false;
  unsigned lastErrorLine = 0;
};

} // namespace lowgo::syntax
