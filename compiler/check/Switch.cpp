// Switch and select statements.
#include "abi/Values.h"
#include "check/Checker.h"

#include <llvm/ADT/StringMap.h>

namespace lowgo::check {
namespace {

constexpr Error<> multipleDefaults{"multiple-defaults", "there is a default already"};
constexpr Error<Operand> invalidSwitchTag{"invalid-switch-tag",
                                          "a switch compares its value with ==, which does not apply to {0}"};
constexpr Error<Expr> duplicateCase{"duplicate-case", "this switch has a case {0} already"};
constexpr Error<> blankSwitchVariable{"blank-switch-variable", "_ declares nothing here; leave out the _ :="};
constexpr Error<> invalidSelectCase{"invalid-select-case",
                                    "each case of a select sends or receives, and this does neither"};
constexpr Error<unsigned> tooManySelectCases{"too-many-select-cases",
                                             "select has more cases than the limit of {0}"};
constexpr Note<> previousCase{"the earlier one is here"};

bool isCommunication(const Stmt &stmt) {
  if (const auto *assign = dyn_cast<AssignStmt>(&stmt))
    return (assign->op == Token::Assign || assign->op == Token::Define) && assign->values.size() == 1 &&
           isReceive(*assign->values.front());
  return isa<SendStmt>(stmt) || (isa<ExprStmt>(stmt) && isReceive(*cast<ExprStmt>(stmt).expr));
}

} // namespace

void Checker::checkOneDefault(const Node &clause, bool isDefault, const Node *&earlier) {
  if (isDefault && earlier != nullptr)
    report(clause.pos, multipleDefaults).note(earlier->pos, previousCase);
  else if (isDefault)
    earlier = &clause;
}

Operand Checker::checkSwitchTag(SwitchStmt &stmt) {
  if (stmt.tag == nullptr) {
    auto *implicit = package.arena.make<Name>();
    implicit->pos = stmt.pos;
    implicit->text = "true";
    return {Mode::Value, basic(Kind::Bool), {}, implicit};
  }
  Operand tag = checkValue(*stmt.tag);
  if (assign(tag, nullptr, {"switch expression"}) && !comparable(tag.type) && !hasNil(tag.type))
    return fail(tag, invalidSwitchTag, tag);
  return tag;
}

void Checker::checkSwitch(SwitchStmt &stmt) {
  const Scopes::Block outer(scopes);
  checkStmt(stmt.init);
  const Operand tag = checkSwitchTag(stmt);
  const llvm::SaveAndRestore<Stmt *> breaks(env.function->breakTarget, &stmt);
  llvm::StringMap<const Expr *> constants;
  const Node *defaultClause = nullptr;
  for (const CaseClause *clause : stmt.clauses) {
    checkOneDefault(*clause, clause->values.empty(), defaultClause);
    for (Expr *expr : clause->values) {
      Operand x = checkValue(*expr);
      Operand subject = tag;
      if (!x.isValid() || !tag.isValid() || !matchTypes(x, subject))
        continue;

      if (!applyComparison(Token::Equal, x, subject, expr).isValid() || !x.isConstant() ||
          x.type->isBoolean() || x.type->isComplex())
        continue;
      if (const auto [earlier, isNew] = constants.try_emplace(duplicateKey(x), expr); !isNew)
        report(expr, duplicateCase, *expr).note(startOf(*earlier->second), previousCase);
    }
    const Scopes::Block block(scopes);
    checkStmts(clause->body, clause != stmt.clauses.back() ? lastOf(clause->body) : nullptr);
  }
}

/// Returns the type, which is untyped nil for `case nil`.
TypeRef Checker::checkTypeCase(Expr &expr, const Operand &x) {
  const auto *name = dyn_cast<Name>(unparen(&expr));
  if (name != nullptr && llvm::isa_and_present<Nil>(lookup(name->text))) {
    const TypeRef nil = evaluate(expr).type;
    if (x.isValid())
      settle(expr, x.type);
    return nil;
  }
  const TypeRef type = checkValueType(expr);
  if (x.isValid())
    checkAssertable(expr, x, type);
  return type;
}

void Checker::checkTypeSwitch(TypeSwitchStmt &stmt) {
  const Scopes::Block outer(scopes);
  checkStmt(stmt.init);
  Operand x = checkValue(*stmt.operand);
  if (!requireInterface(x))
    x = {Mode::Invalid, context.invalid()};
  if (stmt.name != nullptr && stmt.name->isBlank())
    report(stmt.name, blankSwitchVariable);
  // This stands for all the clauses' variables, of which one must be used.
  Var *symbol = stmt.name != nullptr ? newLocalVar(*stmt.name, x.type) : nullptr;

  const llvm::SaveAndRestore<Stmt *> breaks(env.function->breakTarget, &stmt);
  llvm::DenseMap<TypeRef, const Expr *> types;
  const Node *defaultClause = nullptr;
  for (CaseClause *clause : stmt.clauses) {
    checkOneDefault(*clause, clause->values.empty(), defaultClause);
    TypeRef narrowed = x.type;
    for (Expr *expr : clause->values) {
      const TypeRef type = checkTypeCase(*expr, x);
      if (const auto [earlier, isNew] = types.try_emplace(type, expr); !isNew && !isBroken(type))
        report(expr, duplicateCase, *expr).note(startOf(*earlier->second), previousCase);
      if (clause->values.size() == 1 && !expr->isNil)
        narrowed = type;
    }
    const Scopes::Block block(scopes);
    if (symbol != nullptr) {
      clause->variable = package.arena.make<Var>(*symbol);
      clause->variable->type = narrowed;
      declareLocal(*clause->variable);
    }
    checkStmts(clause->body);
    if (symbol != nullptr)
      symbol->isUsed = clause->variable->isUsed;
  }
}

void Checker::checkSelect(SelectStmt &stmt) {
  const llvm::SaveAndRestore<Stmt *> breaks(env.function->breakTarget, &stmt);
  const Node *defaultClause = nullptr;
  for (const CommClause *clause : stmt.clauses) {
    checkOneDefault(*clause, clause->comm == nullptr, defaultClause);
    if (clause->comm != nullptr && !isCommunication(*clause->comm)) {
      report(clause->comm, invalidSelectCase);
      continue;
    }
    const Scopes::Block block(scopes);
    checkStmt(clause->comm);
    checkStmts(clause->body);
  }
  if (stmt.clauses.size() - (defaultClause ? 1 : 0) > abi::maxSelectCases)
    report(&stmt, tooManySelectCases, abi::maxSelectCases);
}

} // namespace lowgo::check
