// Statements in the syntax tree.
#pragma once

#include "syntax/Expr.h"

namespace lowgo::syntax {

struct EmptyStmt : NodeOf<NodeKind::EmptyStmt, Stmt> {};

/// A const, var or type declaration in a function, with a Decl for each line of a group.
struct DeclStmt : NodeOf<NodeKind::DeclStmt, Stmt> {
  List<Decl> decls;
};

struct LabeledStmt : NodeOf<NodeKind::LabeledStmt, Stmt> {
  Name *label = nullptr;
  Stmt *stmt = nullptr;
  bool isGotoTarget = false; ///< Checked.
};

struct BlockStmt : NodeOf<NodeKind::BlockStmt, Stmt> {
  List<Stmt> stmts;
  Pos rightBrace;
};

struct ExprStmt : NodeOf<NodeKind::ExprStmt, Stmt> {
  Expr *expr = nullptr;
};

/// `channel <- value`
struct SendStmt : NodeOf<NodeKind::SendStmt, Stmt> {
  Expr *channel = nullptr;
  Expr *value = nullptr;
};

struct IncDecStmt : NodeOf<NodeKind::IncDecStmt, Stmt> {
  Token op = Token::Add; ///< Add or Sub.
  Expr *target = nullptr;
};

/// `targets = values`, `targets := values` or `target op= value`.
/// A name on the left of := is new if its object's position is its own.
struct AssignStmt : NodeOf<NodeKind::AssignStmt, Stmt> {
  Token op = Token::Assign; ///< Assign, Define or a binary operator.
  List<Expr> targets;
  List<Expr> values;
};

struct GoStmt : NodeOf<NodeKind::GoStmt, Stmt> {
  Expr *call = nullptr; ///< A CallExpr once checked.
};

struct DeferStmt : NodeOf<NodeKind::DeferStmt, Stmt> {
  Expr *call = nullptr; ///< A CallExpr once checked.
};

struct ReturnStmt : NodeOf<NodeKind::ReturnStmt, Stmt> {
  List<Expr> values;
};

struct BranchStmt : NodeOf<NodeKind::BranchStmt, Stmt> {
  Token keyword = Token::Break; ///< Break, Continue, Goto or Fallthrough.
  Name *label = nullptr;
  /// Checked: the loop, switch or select of a break or continue, or the LabeledStmt of a goto.
  Stmt *target = nullptr;
};

struct IfStmt : NodeOf<NodeKind::IfStmt, Stmt> {
  Stmt *init = nullptr;
  Expr *condition = nullptr;
  BlockStmt *then = nullptr;
  Stmt *otherwise = nullptr; ///< Null, an IfStmt or a BlockStmt.
};

/// `for init; condition; post body`, where all but the body may be null.
struct ForStmt : NodeOf<NodeKind::ForStmt, Stmt> {
  Stmt *init = nullptr;
  Expr *condition = nullptr;
  Stmt *post = nullptr;
  BlockStmt *body = nullptr;
  bool hasBreak = false; ///< Checked: whether a break targets it.
};

/// `for targets := range operand body`
struct RangeStmt : NodeOf<NodeKind::RangeStmt, Stmt> {
  List<Expr> targets; ///< At most two once checked.
  bool defines = false;
  Expr *operand = nullptr;
  BlockStmt *body = nullptr;
};

struct CaseClause : NodeOf<NodeKind::CaseClause, Node> {
  List<Expr> values; ///< Empty for default. In a type switch: types, or nil (see Expr::isNil).
  List<Stmt> body;
  types::Var *variable = nullptr; ///< Checked: this clause's `x` of `switch x := y.(type)`.
};

struct SwitchStmt : NodeOf<NodeKind::SwitchStmt, Stmt> {
  Stmt *init = nullptr;
  Expr *tag = nullptr; ///< May be null.
  List<CaseClause> clauses;
  Pos rightBrace;
  bool hasBreak = false; ///< Checked.
};

/// `switch init; name := operand.(type) {clauses}`
struct TypeSwitchStmt : NodeOf<NodeKind::TypeSwitchStmt, Stmt> {
  Stmt *init = nullptr;
  Name *name = nullptr; ///< May be null.
  Expr *operand = nullptr;
  List<CaseClause> clauses;
  Pos rightBrace;
  bool hasBreak = false; ///< Checked.
};

struct CommClause : NodeOf<NodeKind::CommClause, Node> {
  /// Null for default; else a SendStmt, or an ExprStmt or AssignStmt of a receive (perhaps in parentheses).
  Stmt *comm = nullptr;
  List<Stmt> body;
};

struct SelectStmt : NodeOf<NodeKind::SelectStmt, Stmt> {
  List<CommClause> clauses;
  Pos rightBrace;
  bool hasBreak = false; ///< Checked.
};

} // namespace lowgo::syntax
