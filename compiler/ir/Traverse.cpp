#include "ir/Traverse.h"

#include "ir/Components.h"

#include <llvm/ADT/STLExtras.h>

namespace lowgo::ir {

namespace {

/// Whether `expr` selects a part of its operand's own memory.
bool isPartOfOperand(const Expr &expr) {
  return expr.op == Op::Field ||
         (expr.op == Op::Index && expr.operand()->type->underlyingKind() == types::Kind::Array);
}

} // namespace

void forEachExpr(const Expr *expr, llvm::function_ref<void(const Expr &)> visit) {
  if (expr == nullptr)
    return;
  visit(*expr);
  for (const Expr *operand : expr->operands)
    forEachExpr(operand, visit);
}

void forEachOwnExpr(const Stmt &statement, llvm::function_ref<void(const Expr &)> visit) {
  for (const Expr *target : statement.targets)
    forEachExpr(target, visit);
  forEachExpr(statement.value, visit);
}

void forEachStmt(const Block &block, llvm::function_ref<void(Stmt &)> visit) {
  for (Stmt *statement : block) {
    visit(*statement);
    forEachStmt(statement->body, visit);
    forEachStmt(statement->otherwise, visit);
  }
}

void forEachExpr(const Block &block, llvm::function_ref<void(const Expr &)> visit) {
  forEachStmt(block, [&](const Stmt &statement) { forEachOwnExpr(statement, visit); });
}

void keepTemporariesInMemory(const Expr &expr) {
  forEachExpr(&expr, [](const Expr &part) {
    if (part.op == Op::Variable && part.variable->role == Variable::Role::Temporary)
      part.variable->staysInMemory = true;
  });
}

bool isPlace(const Expr &expr) {
  if (isPartOfOperand(expr))
    return isPlace(*expr.operand());
  return expr.op == Op::Variable || expr.op == Op::Deref || expr.op == Op::Index;
}

Variable *variableUnder(const Expr &place) {
  if (isPartOfOperand(place))
    return variableUnder(*place.operand());
  return place.op == Op::Variable ? place.variable : nullptr;
}

bool isConstantData(const Expr &expr) {
  if (expr.op != Op::Composite && expr.op != Op::Element)
    return expr.isConstant();
  return llvm::all_of(expr.operands, [](const Expr *part) { return isConstantData(*part); });
}

const Expr &skipConversions(const Expr &expr) {
  if (expr.op != Op::Convert)
    return expr;
  const Type *from = expr.operand()->type;
  const bool keepsBits = from->underlyingKind() == expr.type->underlyingKind() ||
                         (isPointerLike(from) && isPointerLike(expr.type));
  return keepsBits ? skipConversions(*expr.operand()) : expr;
}

} // namespace lowgo::ir
