// Blocks, and the statements that have no header.
#include "syntax/Parser.h"

namespace lowgo::syntax {
namespace {

constexpr diagnostics::Error<llvm::StringRef> parenthesizedCall{
    "parenthesized-call", "{0} takes a bare call; remove the parentheses around it"};

} // namespace

/// Block = "{" { Statement ";" } "}" .
BlockStmt *Parser::parseBlock() {
  const auto context = reading("a statement");
  auto *block = make<BlockStmt>(scanner.pos);
  Buffer<Stmt> stmts;
  block->rightBrace =
      parseLines(Token::LeftBrace, [&] { stmts.push_back(branch([&] { return parseStmt(); })); });
  block->stmts = keep(stmts);
  return block;
}

Stmt *Parser::parseStmt() {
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
  case Token::Semicolon:
  case Token::RightBrace: return make<EmptyStmt>(scanner.pos);
  case Token::Else: missing("a statement", "`else` goes on the line of the `}` before it"); [[fallthrough]];
  default: return parseSimpleOrLabeledStmt();
  }
}

/// LabeledStmt = identifier ":" Statement .
Stmt *Parser::parseSimpleOrLabeledStmt() {
  Stmt *simple = parseSimpleStmt();
  const auto *lone = llvm::dyn_cast<ExprStmt>(simple);
  if (lone == nullptr || !llvm::isa<Name>(lone->expr) || !accept(Token::Colon))
    return simple;
  auto *labeled = make<LabeledStmt>(lone->pos);
  labeled->label = llvm::cast<Name>(lone->expr);
  if (at(Token::Case) || at(Token::Default)) {
    refuse(labeled->pos, "this label has no statement before the next case; a lone `;` will do");
    isLost = true;
  }
  labeled->stmt = parseStmt();
  return labeled;
}

/// SimpleStmt = ExpressionStmt | SendStmt | IncDecStmt | Assignment | ShortVarDecl .
Stmt *Parser::parseSimpleStmt(bool mayBeRange) {
  if (mayBeRange && at(Token::Range))
    return parseRangeClause({}, false);
  const Pos start = scanner.pos;
  const List<Expr> exprs = parseExprs();
  if (at(Token::Assign) || at(Token::Define))
    return parseAssignment(exprs, mayBeRange);
  if (exprs.size() > 1)
    missing("`=` or `:=` after the list");
  if (at(Token::OperatorAssign))
    return parseAssignment(exprs, /*mayBeRange=*/false);
  if (at(Token::Increment) || at(Token::Decrement)) {
    const Token op = at(Token::Increment) ? Token::Add : Token::Sub;
    auto *stmt = take<IncDecStmt>();
    stmt->op = op;
    stmt->target = exprs.front();
    return stmt;
  }
  if (at(Token::Arrow)) {
    auto *send = take<SendStmt>();
    send->channel = exprs.front();
    send->value = parseExpr();
    return send;
  }
  auto *stmt = make<ExprStmt>(start);
  stmt->expr = exprs.front();
  return stmt;
}

/// Assignment = ExpressionList ( "=" | ":=" ) ExpressionList | Expression assign_op Expression .
Stmt *Parser::parseAssignment(List<Expr> targets, bool mayBeRange) {
  const bool isCompound = at(Token::OperatorAssign);
  const Token op = isCompound ? scanner.assignedOperator : token();
  auto *assign = take<AssignStmt>();
  if (mayBeRange && at(Token::Range))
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

} // namespace lowgo::syntax
