// Statements.
#include "syntax/Parser.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace lowgo::syntax {
namespace {

using llvm::dyn_cast;
using llvm::dyn_cast_if_present;

constexpr diagnostics::Error<llvm::StringRef> parenthesizedCall{
    "parenthesized-call", "expression in {0} must not be parenthesized"};

bool startsExpr(Token token) {
  return isLiteral(token) ||
         llvm::is_contained({Token::Name, Token::Add, Token::Sub, Token::Mul, Token::And, Token::Xor,
                             Token::Not, Token::Arrow, Token::Func, Token::LeftParen, Token::LeftBracket,
                             Token::Struct, Token::Map, Token::Chan, Token::Interface},
                            token);
}

/// The `y.(type)` of a statement `y.(type)` or `x := y.(type)`, or null.
AssertExpr *typeSwitchGuardOf(Stmt *stmt) {
  Expr *expr = nullptr;
  if (auto *plain = dyn_cast_if_present<ExprStmt>(stmt))
    expr = plain->expr;
  else if (auto *assign = dyn_cast_if_present<AssignStmt>(stmt))
    if (assign->op == Token::Define && assign->targets.size() == 1 && assign->values.size() == 1)
      expr = assign->values.front();
  auto *guard = dyn_cast_if_present<AssertExpr>(expr);
  return guard != nullptr && guard->typeExpr == nullptr ? guard : nullptr;
}

} // namespace

/// Block = "{" StatementList "}" . `after` names the header that it follows.
BlockStmt *Parser::parseBlock(llvm::StringRef after) {
  auto *block = make<BlockStmt>(scanner.pos);
  if (!accept(Token::LeftBrace)) {
    unexpected("expected { after " + after.str());
    skipTo({Token::Name, Token::RightBrace});
    if (accept(Token::RightBrace))
      return block;
  }
  block->stmts = parseStmts();
  block->rightBrace = scanner.pos;
  expect(Token::RightBrace);
  return block;
}

/// StatementList = { Statement ";" } .
List<Stmt> Parser::parseStmts() {
  Buffer<Stmt> stmts;
  while (Stmt *stmt = branch([&] { return parseStmtOrNull(); })) {
    stmts.push_back(stmt);
    if (accept(Token::Semicolon) || at(Token::RightBrace))
      continue;
    unexpected("at end of statement");
    skipTo({Token::Semicolon, Token::RightBrace, Token::Case, Token::Default});
    accept(Token::Semicolon);
  }
  return keep(stmts);
}

Stmt *Parser::parseStmtOrNull() {
  const Nested nested(*this);
  switch (token()) {
  case Token::LeftBrace: return parseBlock();
  case Token::Const:
  case Token::Type:
  case Token::Var: return parseDeclStmt();
  case Token::If: return parseIfStmt();
  case Token::For: return parseForStmt();
  case Token::Switch: return parseSwitchStmt();
  case Token::Select: return parseSelectStmt();
  case Token::Break:
  case Token::Continue:
  case Token::Goto:
  case Token::Fallthrough: return parseBranchStmt();
  case Token::Go: return parseCallStmt<GoStmt>();
  case Token::Defer: return parseCallStmt<DeferStmt>();
  case Token::Return: return parseReturnStmt();
  case Token::Semicolon: return make<EmptyStmt>(scanner.pos);
  default: return startsExpr(token()) ? parseSimpleStmt(Token::LeftBrace) : nullptr;
  }
}

/// SimpleStmt = ExpressionStmt | SendStmt | IncDecStmt | Assignment | ShortVarDecl .
/// `keyword` is what it follows: after `for` it may be a range clause, and in a block it may be a label.
Stmt *Parser::parseSimpleStmt(Token keyword) {
  if (keyword == Token::For && at(Token::Range))
    return parseRangeClause({}, false);
  const Pos start = scanner.pos;
  const List<Expr> exprs = parseExprs();
  if (at(Token::Assign) || at(Token::Define) || (exprs.size() == 1 && at(Token::OperatorAssign)))
    return parseAssignment(exprs, keyword);
  if (exprs.size() > 1) {
    unexpected("expected := or = or comma");
    skipTo({Token::Semicolon, Token::RightBrace});
  } else if (at(Token::Increment) || at(Token::Decrement)) {
    const Token op = at(Token::Increment) ? Token::Add : Token::Sub;
    auto *stmt = take<IncDecStmt>();
    stmt->op = op;
    stmt->target = exprs.front();
    return stmt;
  } else if (at(Token::Arrow)) {
    auto *send = take<SendStmt>();
    send->channel = exprs.front();
    send->value = parseExpr();
    return send;
  } else if (keyword == Token::LeftBrace && at(Token::Colon) && llvm::isa<Name>(exprs.front())) {
    return parseLabeledStmt(llvm::cast<Name>(exprs.front()));
  }
  auto *stmt = make<ExprStmt>(start);
  stmt->expr = exprs.front();
  return stmt;
}

/// Assignment = ExpressionList ( "=" | ":=" ) ExpressionList | Expression assign_op Expression .
Stmt *Parser::parseAssignment(List<Expr> targets, Token keyword) {
  const bool isCompound = at(Token::OperatorAssign);
  const Token op = isCompound ? scanner.assignedOperator : token();
  auto *assign = take<AssignStmt>();
  if (keyword == Token::For && at(Token::Range) && !isCompound)
    return parseRangeClause(targets, op == Token::Define);
  assign->op = op;
  assign->targets = targets;
  assign->values = isCompound ? keep(Buffer<Expr>{parseExpr()}) : parseExprs();
  return assign;
}

/// RangeClause = [ ExpressionList ( "=" | ":=" ) ] "range" Expression .
Stmt *Parser::parseRangeClause(List<Expr> targets, bool defines) {
  auto *range = take<RangeStmt>();
  range->targets = targets;
  range->defines = defines;
  range->operand = parseExpr();
  return range;
}

/// LabeledStmt = identifier ":" Statement .
Stmt *Parser::parseLabeledStmt(Name *label) {
  auto *labeled = make<LabeledStmt>(label->pos);
  labeled->label = label;
  scanner.next();
  labeled->stmt = at(Token::RightBrace) ? make<EmptyStmt>(scanner.pos) : parseStmtOrNull();
  if (labeled->stmt != nullptr)
    return labeled;
  syntaxError(label->pos, "missing statement after label");
  return nullptr;
}

Stmt *Parser::parseDeclStmt() {
  auto *stmt = make<DeclStmt>(scanner.pos);
  Buffer<Decl> decls;
  parseDeclGroup([&](Decl *decl) { decls.push_back(decl); });
  stmt->decls = keep(decls);
  return stmt;
}

/// BranchStmt = ( "break" | "continue" ) [ Label ] | "goto" Label | "fallthrough" .
Stmt *Parser::parseBranchStmt() {
  const Token keyword = token();
  auto *stmt = take<BranchStmt>();
  stmt->keyword = keyword;
  if (keyword == Token::Goto || (keyword != Token::Fallthrough && at(Token::Name)))
    stmt->label = parseName();
  return stmt;
}

/// ReturnStmt = "return" [ ExpressionList ] .
Stmt *Parser::parseReturnStmt() {
  auto *stmt = take<ReturnStmt>();
  if (!at(Token::Semicolon) && !at(Token::RightBrace))
    stmt->values = parseExprs();
  return stmt;
}

/// CallStmt = ( "go" | "defer" ) Expression .
template <class T> Stmt *Parser::parseCallStmt() {
  const Token keyword = token();
  auto *stmt = take<T>();
  stmt->call = parseExpr();
  if (llvm::isa<ParenExpr>(stmt->call))
    diagnostics.report(stmt->call->pos, parenthesizedCall, spelling(keyword));
  stmt->call = unparen(stmt->call);
  return stmt;
}

/// Header = [ [ SimpleStmt ] ";" ] [ SimpleStmt ] , or after `for`: RangeClause | Condition | ForClause .
Parser::Header Parser::parseHeader(Token keyword) {
  const llvm::SaveAndRestore level(bracketLevel, -1);
  Header header;
  if (!at(Token::LeftBrace) && !at(Token::Semicolon)) {
    if (accept(Token::Var))
      syntaxError(scanner.pos, "var declaration not allowed in " + spelling(keyword).str() + " initializer");
    header.condition = parseSimpleStmt(keyword);
    header.range = dyn_cast<RangeStmt>(header.condition);
  }
  Pos missingCondition = scanner.pos;
  const bool atNewline = at(Token::Semicolon) && scanner.text != "semicolon";
  if (header.range == nullptr && !at(Token::LeftBrace)) {
    header.init = std::exchange(header.condition, nullptr);
    if (!accept(Token::Semicolon)) {
      unexpected("expected { after " + spelling(keyword).str() + " clause");
      skipTo({Token::LeftBrace, Token::RightBrace});
      return header;
    }
    if (keyword == Token::For && at(Token::LeftBrace)) {
      unexpected("expected for loop condition");
      return header;
    }
    if (!at(keyword == Token::For ? Token::Semicolon : Token::LeftBrace))
      header.condition = parseSimpleStmt(Token::Semicolon);
    if (keyword == Token::For) {
      expect(Token::Semicolon);
      header.post = at(Token::LeftBrace) ? nullptr : parseSimpleStmt(Token::Semicolon);
    }
  }
  if (keyword == Token::If && header.condition == nullptr)
    syntaxError(missingCondition, atNewline ? "unexpected newline, expected { after if clause"
                                            : "missing condition in if statement");
  if (auto *post = dyn_cast_if_present<AssignStmt>(header.post); post != nullptr && post->op == Token::Define)
    syntaxError(post->pos, "cannot declare in post statement of for loop");
  return header;
}

Expr *Parser::conditionOf(Stmt *stmt) {
  if (auto *plain = dyn_cast_if_present<ExprStmt>(stmt))
    return plain->expr;
  if (stmt != nullptr)
    syntaxError(stmt->pos, llvm::isa<AssignStmt>(stmt) ? "cannot use an assignment as a value; == compares"
                                                       : "cannot use a statement as a value");
  return nullptr;
}

/// IfStmt = "if" Header Block [ "else" ( IfStmt | Block ) ] .
Stmt *Parser::parseIfStmt() {
  Stmt *first = nullptr;
  for (Stmt **place = &first;; addLink()) {
    auto *stmt = take<IfStmt>();
    *place = stmt;
    const Header header = parseHeader(Token::If);
    stmt->init = header.init;
    stmt->condition = conditionOf(header.condition);
    stmt->then = parseBlock("if clause");
    if (!accept(Token::Else))
      return first;
    place = &stmt->otherwise;
    if (at(Token::If))
      continue;
    if (at(Token::LeftBrace)) {
      stmt->otherwise = parseBlock();
    } else {
      syntaxError(scanner.pos, "else must be followed by if or statement block");
      skipTo({Token::Name, Token::RightBrace});
    }
    return first;
  }
}

/// ForStmt = "for" Header Block .
Stmt *Parser::parseForStmt() {
  auto *loop = take<ForStmt>();
  const Header header = parseHeader(Token::For);
  if (header.range != nullptr) {
    header.range->pos = loop->pos;
    header.range->body = parseBlock("for clause");
    return header.range;
  }
  loop->init = header.init;
  loop->condition = conditionOf(header.condition);
  loop->post = header.post;
  loop->body = parseBlock("for clause");
  return loop;
}

/// Clauses = "{" { ( "case" ( ExpressionList | SimpleStmt ) | "default" ) ":" StatementList } "}" .
template <class Clause> List<Clause> Parser::parseClauses(llvm::StringRef statement, Pos &rightBrace) {
  if (!accept(Token::LeftBrace)) {
    unexpected("expected { after " + statement.str() + " clause");
    skipTo({Token::Case, Token::Default, Token::RightBrace});
  }
  Buffer<Clause> clauses;
  while (!at(Token::RightBrace) && !at(Token::EndOfFile)) {
    auto *clause = make<Clause>(scanner.pos);
    if (accept(Token::Case)) {
      if constexpr (std::is_same_v<Clause, CommClause>)
        clause->comm = parseSimpleStmt(Token::Case);
      else
        clause->values = parseExprs();
    } else if (!accept(Token::Default)) {
      unexpected("expected case or default or }");
      skipTo({Token::Colon, Token::Case, Token::Default, Token::RightBrace});
    }
    expect(Token::Colon);
    clause->body = parseStmts();
    clauses.push_back(clause);
    addLink();
  }
  rightBrace = scanner.pos;
  expect(Token::RightBrace);
  return keep(clauses);
}

/// SwitchStmt = "switch" Header Clauses .
Stmt *Parser::parseSwitchStmt() {
  const Pos pos = scanner.pos;
  scanner.next();
  const Header header = parseHeader(Token::Switch);
  const AssertExpr *guard = typeSwitchGuardOf(header.condition);
  if (guard == nullptr) {
    auto *stmt = make<SwitchStmt>(pos);
    stmt->init = header.init;
    stmt->tag = conditionOf(header.condition);
    stmt->clauses = parseClauses<CaseClause>("switch", stmt->rightBrace);
    return stmt;
  }
  auto *stmt = make<TypeSwitchStmt>(pos);
  stmt->init = header.init;
  stmt->operand = guard->operand;
  if (const auto *define = dyn_cast<AssignStmt>(header.condition)) {
    stmt->name = dyn_cast<Name>(define->targets.front());
    if (stmt->name == nullptr)
      syntaxError(define->pos, "invalid variable name in type switch");
  }
  stmt->clauses = parseClauses<CaseClause>("switch", stmt->rightBrace);
  return stmt;
}

/// SelectStmt = "select" Clauses .
Stmt *Parser::parseSelectStmt() {
  auto *stmt = take<SelectStmt>();
  stmt->clauses = parseClauses<CommClause>("select", stmt->rightBrace);
  return stmt;
}

} // namespace lowgo::syntax
