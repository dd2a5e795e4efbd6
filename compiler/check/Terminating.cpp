// The specification's "terminating statements".
#include "check/Checker.h"

#include <llvm/ADT/TypeSwitch.h>

namespace lowgo::check {
namespace {

bool endsInTerminating(List<Stmt> stmts) {
  const Stmt *last = lastOf(stmts);
  return last != nullptr && isTerminating(*last);
}

template <class Switch> bool allClausesTerminate(const Switch &stmt) {
  return !stmt.hasBreak &&
         llvm::all_of(stmt.clauses, [](const auto *clause) { return endsInTerminating(clause->body); });
}

} // namespace

const Stmt *lastOf(List<Stmt> stmts) {
  for (const Stmt *stmt : llvm::reverse(stmts)) {
    if (isa<EmptyStmt>(stmt))
      continue;
    while (const auto *labeled = dyn_cast<LabeledStmt>(stmt))
      stmt = labeled->stmt;
    return stmt;
  }
  return nullptr;
}

bool isTerminating(const Stmt &stmt) {
  return llvm::TypeSwitch<const Stmt *, bool>(&stmt)
      .Case([](const ReturnStmt *) { return true; })
      .Case([](const BranchStmt *branch) {
        return branch->keyword == Token::Goto || branch->keyword == Token::Fallthrough;
      })
      .Case([](const ExprStmt *plain) {
        const auto *call = dyn_cast<CallExpr>(unparen(plain->expr));
        return call != nullptr && call->callee->builtin == syntax::Builtin::Panic;
      })
      .Case([](const BlockStmt *block) { return endsInTerminating(block->stmts); })
      .Case([](const IfStmt *branch) {
        return branch->otherwise != nullptr && isTerminating(*branch->then) &&
               isTerminating(*branch->otherwise);
      })
      .Case([](const ForStmt *loop) { return loop->condition == nullptr && !loop->hasBreak; })
      .Case<SwitchStmt, TypeSwitchStmt>([](const auto *choice) {
        return allClausesTerminate(*choice) &&
               llvm::any_of(choice->clauses, [](const CaseClause *clause) { return clause->values.empty(); });
      })
      .Case([](const SelectStmt *select) { return allClausesTerminate(*select); })
      .Default(false);
}

} // namespace lowgo::check
