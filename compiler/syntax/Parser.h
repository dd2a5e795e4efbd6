// A recursive-descent parser with one token of lookahead. Each function has its grammar rule above it.
// After an error it goes on from a likely place, and the tree it leaves is only fit to be thrown away.
#pragma once

#include "syntax/Parse.h"
#include "syntax/Scanner.h"

#include <llvm/ADT/SmallVector.h>

namespace lowgo::syntax {

class Parser {
public:
  Parser(File &file, ParseMode mode, diagnostics::Diagnostics &diagnostics)
      : file(file), mode(mode), diagnostics(diagnostics), scanner(file, diagnostics) {}

  void parseSourceFile();
  BlockStmt *parseBodyAt(Pos brace);

private:
  template <class T> using Buffer = llvm::SmallVector<T *, 8>;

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

  /// The parts between `if`, `for` or `switch` and the brace.
  struct Header {
    Stmt *init = nullptr;
    Stmt *condition = nullptr; ///< An ExprStmt, unless it is a type switch guard or a mistake.
    Stmt *post = nullptr;
    RangeStmt *range = nullptr;
  };

  // Parser.cpp: tokens, lists and errors.
  [[nodiscard]] Token token() const { return scanner.token; }
  [[nodiscard]] bool at(Token expected) const { return scanner.token == expected; }
  bool accept(Token expected) {
    if (!at(expected))
      return false;
    scanner.next();
    return true;
  }
  void expect(Token expected);
  void unexpected(llvm::StringRef detail);
  void syntaxError(Pos pos, llvm::StringRef message);
  void skipTo(std::initializer_list<Token> stops);
  Pos parseList(llvm::StringRef what, Token separator, Token close, llvm::function_ref<bool()> parseItem);
  void refuseNesting();
  void addLink();

  template <class T> T *make(Pos pos) {
    T *node = file.arena.make<T>();
    node->pos = pos;
    return node;
  }
  /// Makes a node at the current token, and moves past that.
  template <class T> T *take() {
    T *node = make<T>(scanner.pos);
    scanner.next();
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
  void parseGroup(llvm::function_ref<void()> parseSpec);
  void parseDeclGroup(llvm::function_ref<void(Decl *)> add);
  ImportDecl *parseImportSpec();
  ConstDecl *parseConstSpec(const ConstDecl *previous);
  VarDecl *parseVarSpec();
  TypeDecl *parseTypeSpec();
  void parseAfterTypeNameAndBracket(TypeDecl &decl);
  FuncDecl *parseFuncDecl();
  void parseFunctionBody(Function &function);
  List<Name> parseNames();

  // Directives.cpp
  void takeBuildConstraint();
  PragmaSet takePragmas();
  llvm::ArrayRef<EmbedPattern> takeEmbeds();
  void rejectPendingDirectives();

  // ParseType.cpp
  Expr *parseType();
  Expr *parseTypeOrNull();
  Expr *parseTypeName(Name *first);
  Expr *parseAfterBracket(Pos bracket, Expr *length);
  Expr *parseArrayOrInstance(Name *name, bool &isInstance);
  Expr *parseChanType();
  Expr *parseMapType();
  Expr *parseStructType();
  void parseFieldDecl(Buffer<Field> &fields);
  Expr *parseEmbeddedField();
  Expr *parseInterfaceType();
  Field *parseInterfaceElement();
  Expr *parseUnion(Expr *first);
  Expr *parseTerm();
  FuncType *parseSignature(Pos pos);
  void rejectTypeParams(llvm::StringRef owner);
  List<Field> parseParams(Token close, Field *first = nullptr);
  Field *parseParam(Token close, Name *name);
  void distributeTypes(Buffer<Field> &params, Token close, Pos end);
  Field *makeField(Name *name, Expr *type);

  // ParseExpr.cpp
  Name *parseName();
  Expr *parseExpr();
  List<Expr> parseExprs();
  Expr *parseBinary(Expr *left, int minPrecedence);
  Expr *parseUnary();
  Expr *parseReceiveOrChanType();
  Expr *parseOperand();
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
  BlockStmt *parseBlock(llvm::StringRef after = {});
  List<Stmt> parseStmts();
  Stmt *parseStmtOrNull();
  Stmt *parseSimpleStmt(Token keyword);
  Stmt *parseAssignment(List<Expr> targets, Token keyword);
  Stmt *parseRangeClause(List<Expr> targets, bool defines);
  Stmt *parseLabeledStmt(Name *label);
  Stmt *parseDeclStmt();
  Stmt *parseBranchStmt();
  Stmt *parseReturnStmt();
  template <class T> Stmt *parseCallStmt();
  Header parseHeader(Token keyword);
  Expr *conditionOf(Stmt *stmt);
  Stmt *parseIfStmt();
  Stmt *parseForStmt();
  Stmt *parseSwitchStmt();
  Stmt *parseSelectStmt();
  template <class Clause> List<Clause> parseClauses(llvm::StringRef statement, Pos &rightBrace);

  File &file;
  ParseMode mode;
  diagnostics::Diagnostics &diagnostics;
  Scanner scanner;
  unsigned nesting = 0;
  unsigned links = 0; ///< The longest chain, such as a+b+c, in what has just been parsed.
  /// -1 directly in a statement's header, where `T {` is no literal; else the count of enclosing brackets.
  int bracketLevel = 0;
  bool inFunction = false;
};

} // namespace lowgo::syntax
