// A recursive-descent parser. Each function has its grammar rule above it.
//
// Where one token does not settle which rule applies, a scout reads ahead: see Lookahead.h.
//
// There is one way to recover from an error. The parser is then *lost*: it sees only the end of the file, so
// every rule returns at once and reports nothing. The innermost list of statements, declarations or fields
// then skips the rest of the broken item, which ends with the first semicolon or line that leaves none of its
// brackets open. The tree of a file with errors is only fit to be thrown away.
#pragma once

#include "syntax/Lookahead.h"
#include "syntax/Parse.h"
#include "syntax/Scanner.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/Twine.h>
#include <llvm/Support/SaveAndRestore.h>

namespace lowgo::syntax {

class Parser {
public:
  Parser(File &file, ParseMode mode, diagnostics::Diagnostics &diagnostics)
      : file(file), mode(mode), diagnostics(diagnostics), scanner(file, diagnostics), ahead(scanner) {}

  void parseSourceFile();
  BlockStmt *parseBodyAt(Pos brace);

private:
  template <class T> using Buffer = llvm::SmallVector<T *, 8>;
  using ParseItem = llvm::function_ref<void()>;

  /// Counts one level of recursion against maxNesting.
  class Nested {
  public:
    explicit Nested(Parser &parser) : parser(parser) {
      if (++parser.nesting > maxNesting)
        parser.refuseNesting();
    }
    Nested(const Nested &) = delete;
    Nested &operator=(const Nested &) = delete;
    ~Nested() { --parser.nesting; }

  private:
    Parser &parser;
  };

  struct OpenBracket {
    Token token;
    Pos pos;
  };

  /// What stands between `if`, `for` or `switch` and the brace.
  struct Header {
    llvm::SmallVector<Stmt *, 3> parts; ///< As the semicolons divide them. An empty one is null.
    Pos lastDivider;                    ///< The last semicolon, or else the brace.
    bool endsLine = false;              ///< Whether that semicolon is the end of a line.

    [[nodiscard]] Stmt *init() const { return parts.size() > 1 ? parts.front() : nullptr; }
  };

  // Parser.cpp: tokens and lists.
  [[nodiscard]] Token token() const { return isLost ? Token::EndOfFile : scanner.token; }
  [[nodiscard]] bool at(Token expected) const { return token() == expected; }
  void advance();
  bool accept(Token expected) {
    if (!at(expected))
      return false;
    advance();
    return true;
  }
  void expect(Token expected);
  void skipBraces();
  void parseItems(Token close, ParseItem parseItem);
  Pos parseLines(Token open, ParseItem parseItem);
  Pos parseCommaList(Token open, ParseItem parseItem);
  void refuseNesting();
  void addLink();

  // SyntaxErrors.cpp
  /// Names the construct that errors speak of, for as long as the result lives.
  [[nodiscard]] auto reading(const char *what) { return llvm::SaveAndRestore(construct, what); }
  void missing(const llvm::Twine &expected, llvm::StringRef remedy = {});
  void refuse(Pos pos, const llvm::Twine &complaint);
  void skipBrokenItem(size_t depth);

  template <class T> T *make(Pos pos) {
    T *node = file.arena.make<T>();
    node->pos = pos;
    return node;
  }
  /// Makes a node at the current token, and moves past that.
  template <class T> T *take() {
    T *node = make<T>(scanner.pos);
    advance();
    return node;
  }
  template <class T> List<T> keep(const Buffer<T> &nodes) { return file.arena.copy(nodes); }
  /// Parses a subtree whose chains do not add to those of its earlier siblings.
  template <class Parse> auto branch(Parse parse) {
    const unsigned siblings = std::exchange(links, 0);
    auto *node = parse();
    links = std::max(links, siblings);
    return node;
  }

  // ParseDecl.cpp
  bool parsePackageClause();
  void parseTopLevelDecl();
  void parseGroup(ParseItem parseSpec);
  void parseDeclGroup(llvm::function_ref<void(Decl *)> add);
  ImportDecl *parseImportSpec();
  ConstDecl *parseConstSpec(const ConstDecl *previous);
  VarDecl *parseVarSpec();
  TypeDecl *parseTypeSpec();
  FuncDecl *parseFuncDecl();
  Field *parseReceiver();
  void parseFunctionBody(Function &function);
  List<Name> parseNames();

  // Directives.cpp
  void takeBuildConstraint();
  PragmaSet takePragmas();
  llvm::ArrayRef<EmbedPattern> takeEmbeds();
  void rejectPendingDirectives();

  // ParseType.cpp
  Expr *parseType();
  Expr *parseTypeName();
  Expr *parsePrefixedType(Token prefix);
  Expr *parseParenthesizedType();
  Expr *parseArrayOrSliceType();
  ChanType *parseChanType();
  Expr *parseMapType();
  FuncType *parseFuncType();
  Expr *parseConstraint();

  // ParseFields.cpp
  Field *makeField(Name *name, Expr *type);
  Expr *parseStructType();
  void parseFieldDecl(Buffer<Field> &fields);
  Expr *parseEmbeddedField();
  Expr *parseInterfaceType();
  Field *parseInterfaceElement();
  FuncType *parseSignature(Pos pos);
  List<Field> parseParameters();
  Expr *parseParameterType();
  List<Field> parseTypeParameters();
  void refuseTypeParameters(const char *complaint);

  // ParseExpr.cpp
  Name *parseName();
  Expr *parseExpr();
  List<Expr> parseExprs();
  Expr *parseBinary(int minPrecedence);
  Expr *parseUnary();
  Expr *parseArrowAndChan();
  Expr *parseOperand();
  BasicLit *parseBasicLit();
  Expr *parseFuncLitOrType();
  Expr *parseSuffixes(Expr *operand);
  Expr *parseSelectorOrAssertion(Expr *operand);
  Expr *parseIndexOrSlice(Expr *operand);
  Expr *parseSlice(Pos bracket, Expr *operand, Expr *low);
  Expr *parseCall(Expr *callee);
  [[nodiscard]] bool startsCompositeLit(const Expr *operand) const;
  Expr *parseCompositeLit(Expr *type);
  Expr *parseElement();

  // ParseStmt.cpp
  BlockStmt *parseBlock();
  Stmt *parseStmt();
  Stmt *parseSimpleOrLabeledStmt();
  Stmt *parseSimpleStmt(bool mayBeRange = false);
  Stmt *parseAssignment(List<Expr> targets, bool mayBeRange);
  Stmt *parseRangeClause(List<Expr> targets, bool defines);
  Stmt *parseDeclStmt();
  Stmt *parseBranchStmt();
  Stmt *parseReturnStmt();
  template <class T> Stmt *parseCallStmt();

  // ParseControl.cpp
  Header parseHeader(Token keyword);
  Expr *conditionOf(Stmt *stmt);
  IfStmt *parseIfAndBlock();
  Stmt *parseIfStmt();
  Stmt *parseForStmt();
  Stmt *parseSwitchStmt();
  Stmt *parseSelectStmt();
  template <class Clause> Clause *parseCaseLabel();
  template <class Clause> List<Clause> parseClauses(Pos &rightBrace);

  File &file;
  ParseMode mode;
  diagnostics::Diagnostics &diagnostics;
  Scanner scanner;
  Lookahead ahead;
  llvm::SmallVector<OpenBracket, 16> openBrackets; ///< Before the current token, outermost first.
  /// How many brackets were open where the innermost header began. At that depth, `T {` is no literal.
  std::optional<size_t> headerDepth;
  const char *construct = "the file";
  unsigned nesting = 0;
  unsigned links = 0; ///< The longest chain, such as a+b+c, in what has just been parsed.
  bool isLost = false;
  bool inFunction = false;
};

} // namespace lowgo::syntax
