#include "lower/Scopes.h"

#include "ir/Module.h"

#include <llvm/ADT/TypeSwitch.h>

namespace lowgo::lower {
namespace {

using namespace syntax;

/// The end of the clause that holds `pos`, or of the whole statement if its header does.
template <class Choice> Pos endOfClause(const Choice &choice, Pos pos) {
  const auto *next =
      llvm::partition_point(choice.clauses, [&](const Node *clause) { return clause->pos <= pos; });
  return next == choice.clauses.begin() || next == choice.clauses.end() ? choice.rightBrace
                                                                        : Pos{(*next)->pos.index - 1};
}

/// The end of the scope of a variable that is declared at `pos`, directly in `stmt`.
Pos endOf(const Stmt &stmt, Pos pos) {
  return llvm::TypeSwitch<const Stmt *, Pos>(&stmt)
      .Case([](const BlockStmt *block) { return block->rightBrace; })
      .Case([&](const IfStmt *choice) {
        return endOf(choice->otherwise != nullptr ? *choice->otherwise : *choice->then, pos);
      })
      .Case<ForStmt, RangeStmt>([](const auto *loop) { return loop->body->rightBrace; })
      .Case<SwitchStmt, TypeSwitchStmt, SelectStmt>(
          [&](const auto *choice) { return endOfClause(*choice, pos); });
}

/// Each clause of a type switch has a variable of its own, though the header declares them all.
Pos startOf(const types::Var &variable, const Stmt &enclosing) {
  const auto *choice = llvm::dyn_cast<TypeSwitchStmt>(&enclosing);
  if (choice != nullptr && choice->name != nullptr && choice->name->pos == variable.pos)
    for (const CaseClause *clause : choice->clauses)
      if (clause->variable == &variable)
        return clause->pos;
  return variable.pos;
}

} // namespace

bool opensScope(const Stmt &stmt) {
  return llvm::isa<BlockStmt, IfStmt, ForStmt, RangeStmt, SwitchStmt, TypeSwitchStmt, SelectStmt>(stmt);
}

ir::Scope scopeOf(const types::Var &variable, const Stmt *enclosing, const ir::Function &function) {
  if (variable.name.empty() || variable.name == "_")
    return {};
  if (enclosing == nullptr)
    return {&function, variable.pos, function.end};
  const Pos start = startOf(variable, *enclosing);
  const auto *loop = llvm::dyn_cast<ForStmt>(enclosing);
  return {&function, start, endOf(*enclosing, start), loop != nullptr && start < loop->body->pos};
}

} // namespace lowgo::lower
