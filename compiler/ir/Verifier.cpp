#include "ir/Verifier.h"

#include "ir/Traverse.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/Twine.h>
#include <llvm/Support/ErrorHandling.h>

namespace lowgo::ir {

void verifyWalked(const Function &function) {
  const auto require = [&](bool holds, const llvm::Twine &fault) {
    if (!holds)
      llvm::reportFatalInternalError("in " + function.symbol + ": " + fault);
  };
  llvm::DenseSet<const void *> declared(llvm::from_range, function.parameters);
  declared.insert_range(function.results);

  const auto declare = [&](const Stmt &statement) {
    if (statement.action == Action::Label || statement.action == Action::Loop)
      declared.insert(statement.label);
    if (statement.action == Action::Declare || statement.action == Action::Reserve)
      for (const Expr *target : statement.targets)
        declared.insert(target->variable);
  };
  const auto checkExpr = [&](const Expr &expr) {
    require(expr.op < Op::New, "walk left an operation that codegen does not know");
    require(!expr.type->hasTypeParams() && !expr.type->isUntyped(), "an expression has no concrete type");
    if (expr.op == Op::Variable)
      require(expr.variable->isGlobal() || declared.contains(expr.variable),
              expr.variable->name + " is not declared");
    if (expr.op == Op::CallDirect)
      require(expr.operands.size() == expr.function->signature->params.size(),
              "a call has the wrong arguments");
  };
  const auto check = [&](const Stmt &statement) {
    require(statement.action < Action::Select, "walk left a statement that codegen does not know");
    require(statement.label == nullptr || declared.contains(statement.label), "a branch has no target");
    if (statement.action != Action::Case && statement.targets.size() == 1 && statement.value != nullptr)
      require(statement.targets.front()->type->size() == statement.value->type->size(),
              "an assignment's sides differ in size");
    forEachOwnExpr(statement, checkExpr);
  };
  forEachStmt(function.body, declare);
  forEachStmt(function.pad, declare);
  forEachStmt(function.body, check);
  forEachStmt(function.pad, check);
}

} // namespace lowgo::ir
