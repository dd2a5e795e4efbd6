// The statements that have a header and braces: if, for, switch and select.
#include "syntax/Parser.h"

namespace lowgo::syntax {
namespace {

using llvm::dyn_cast;
using llvm::dyn_cast_if_present;

constexpr const char *braceOnNextLine = "move the `{` up to the end of this line";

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

/// Header = [ SimpleStmt ] { ";" [ SimpleStmt ] } | RangeClause . Each statement then says what its parts
/// mean.
Parser::Header Parser::parseHeader(Token keyword) {
  const llvm::SaveAndRestore depth(headerDepth, std::optional(openBrackets.size()));
  const size_t mostParts = keyword == Token::For ? 3 : 2;
  Header header{.lastDivider = scanner.pos};
  for (;; advance()) {
    if (at(Token::Var))
      missing("a simple statement", "declare the variable with `:=`");
    const bool isEmpty = at(Token::Semicolon) || at(Token::LeftBrace);
    header.parts.push_back(isEmpty ? nullptr
                                   : parseSimpleStmt(keyword == Token::For && header.parts.empty()));
    if (!at(Token::Semicolon) || header.parts.size() == mostParts ||
        llvm::isa_and_present<RangeStmt>(header.parts.back()))
      break;
    header.lastDivider = scanner.pos;
    header.endsLine = scanner.isAtEndOfLine();
  }
  if (!at(Token::LeftBrace))
    missing(quoted(Token::LeftBrace), scanner.isAtEndOfLine() ? braceOnNextLine : "");
  return header;
}

Expr *Parser::conditionOf(Stmt *stmt) {
  if (auto *plain = dyn_cast_if_present<ExprStmt>(stmt))
    return plain->expr;
  if (stmt != nullptr)
    refuse(stmt->pos, llvm::isa<AssignStmt>(stmt) ? "an assignment has no value to test; `==` compares"
                                                  : "a statement has no value to test");
  return nullptr;
}

IfStmt *Parser::parseIfAndBlock() {
  auto *stmt = take<IfStmt>();
  const Header header = parseHeader(Token::If);
  if (header.parts.back() == nullptr)
    refuse(header.lastDivider, header.endsLine ? braceOnNextLine : "there is nothing to test");
  stmt->init = header.init();
  stmt->condition = conditionOf(header.parts.back());
  stmt->then = parseBlock();
  return stmt;
}

/// IfStmt = "if" [ SimpleStmt ";" ] Expression Block [ "else" ( IfStmt | Block ) ] .
Stmt *Parser::parseIfStmt() {
  const auto context = reading("an if statement");
  IfStmt *first = parseIfAndBlock();
  for (IfStmt *last = first; accept(Token::Else); addLink()) {
    if (!at(Token::If)) {
      if (!at(Token::LeftBrace))
        missing("`if` or `{` after `else`");
      last->otherwise = parseBlock();
      break;
    }
    IfStmt *next = parseIfAndBlock();
    std::exchange(last, next)->otherwise = next;
  }
  return first;
}

/// ForStmt = "for" ( [ Expression ] | RangeClause | [ SimpleStmt ] ";" [ Expression ] ";" [ SimpleStmt ] )
/// Block .
Stmt *Parser::parseForStmt() {
  const auto context = reading("a for statement");
  auto *loop = take<ForStmt>();
  const Header header = parseHeader(Token::For);
  if (auto *range = dyn_cast_if_present<RangeStmt>(header.parts.front())) {
    range->pos = loop->pos;
    range->body = parseBlock();
    return range;
  }
  if (header.parts.size() == 2)
    refuse(header.endsLine ? header.lastDivider : scanner.pos,
           header.endsLine ? braceOnNextLine : "its header needs two semicolons, or none");
  loop->init = header.init();
  loop->condition = conditionOf(header.parts[header.parts.size() > 1 ? 1 : 0]);
  loop->post = header.parts.size() > 2 ? header.parts.back() : nullptr;
  if (auto *post = dyn_cast_if_present<AssignStmt>(loop->post); post != nullptr && post->op == Token::Define)
    refuse(post->pos, "the step that follows each iteration declares nothing; assign with `=`");
  loop->body = parseBlock();
  return loop;
}

/// CaseLabel = ( "case" ( ExpressionList | SimpleStmt ) | "default" ) ":" .
template <class Clause> Clause *Parser::parseCaseLabel() {
  const bool isDefault = at(Token::Default);
  auto *clause = take<Clause>();
  if constexpr (std::is_same_v<Clause, CommClause>)
    clause->comm = isDefault ? nullptr : parseSimpleStmt();
  else
    clause->values = isDefault ? List<Expr>() : parseExprs();
  expect(Token::Colon);
  addLink();
  return clause;
}

/// Clauses = "{" { { CaseLabel } Statement ";" } "}" . They are read as one list of statements, so that after
/// a broken label its statements are still taken for such.
template <class Clause> List<Clause> Parser::parseClauses(Pos &rightBrace) {
  Buffer<Clause> clauses;
  Buffer<Stmt> body;
  const auto endClause = [&] {
    if (!clauses.empty())
      clauses.back()->body = keep(body);
    body.clear();
  };
  rightBrace = parseLines(Token::LeftBrace, [&] {
    while (at(Token::Case) || at(Token::Default)) {
      endClause();
      clauses.push_back(parseCaseLabel<Clause>());
    }
    if (clauses.empty())
      missing("`case` or `default`");
    if (!at(Token::RightBrace))
      body.push_back(branch([&] { return parseStmt(); }));
  });
  endClause();
  return keep(clauses);
}

/// SwitchStmt = "switch" [ SimpleStmt ";" ] [ Expression | TypeSwitchGuard ] Clauses .
Stmt *Parser::parseSwitchStmt() {
  const auto context = reading("a switch statement");
  const Pos keyword = scanner.pos;
  advance();
  const Header header = parseHeader(Token::Switch);
  const AssertExpr *guard = typeSwitchGuardOf(header.parts.back());
  if (guard == nullptr) {
    auto *stmt = make<SwitchStmt>(keyword);
    stmt->init = header.init();
    stmt->tag = conditionOf(header.parts.back());
    stmt->clauses = parseClauses<CaseClause>(stmt->rightBrace);
    return stmt;
  }
  auto *stmt = make<TypeSwitchStmt>(keyword);
  stmt->init = header.init();
  stmt->operand = guard->operand;
  if (const auto *define = dyn_cast<AssignStmt>(header.parts.back())) {
    stmt->name = dyn_cast<Name>(define->targets.front());
    if (stmt->name == nullptr)
      refuse(define->pos, "only a plain name can stand before the `:=`");
  }
  stmt->clauses = parseClauses<CaseClause>(stmt->rightBrace);
  return stmt;
}

/// SelectStmt = "select" Clauses .
Stmt *Parser::parseSelectStmt() {
  const auto context = reading("a select statement");
  auto *stmt = take<SelectStmt>();
  stmt->clauses = parseClauses<CommClause>(stmt->rightBrace);
  return stmt;
}

} // namespace lowgo::syntax
