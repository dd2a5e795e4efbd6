// Assignments, initialisations and returns.
#include "check/Checker.h"
#include "check/Relations.h"
#include "diagnostics/Counted.h"

namespace lowgo::check {
namespace {

constexpr Error<Operand, TypeRef, Use, std::string> notAssignable{"not-assignable",
                                                                  "{0} does not fit the type {1} in {2}{3}"};
constexpr Error<Use> untypedNil{"untyped-nil", "nil gets no type in {0}"};
constexpr Error<std::string, std::string> assignmentMismatch{"assignment-mismatch",
                                                             "the left side has {0}, but {1}"};
constexpr Error<Operand, StringRef> invalidTarget{"invalid-target", "{0} is no place to store in: {1}"};
constexpr Error<Expr> nonNameDefined{"non-name-defined", ":= declares names, and {0} is none; assign with ="};
constexpr Error<StringRef> repeatedInDefinition{"repeated-in-definition", "this := names {0} twice"};
constexpr Error<> noNewVariables{"no-new-variables", "this := declares nothing new; assign with ="};
constexpr Error<StringRef, TypeRef, TypeRef> returnCount{
    "return-count", "{0} results: this gives {1}, and the function returns {2}"};
constexpr Error<StringRef> shadowedResult{
    "shadowed-result", "a bare return would give the result {0}, but another {0} hides it here"};
constexpr Note<StringRef> innerDeclaration{"this {0} hides it"};

using diagnostics::counted;

bool allValid(const Operands &values) { return llvm::all_of(values, std::mem_fn(&Operand::isValid)); }

} // namespace

/// Checks that `x` can be assigned to a `target`, and gives it its final type. A null target takes any type.
/// On failure, `x` becomes invalid.
bool Checker::assign(Operand &x, TypeRef target, Use use) {
  if (x.generic != nullptr && target != nullptr && coreAs<Signature>(target) != nullptr)
    inferFromTarget(x, target);
  else if (x.generic != nullptr)
    x = rejectGeneric(x);
  if (!x.isValid() || x.type == target)
    return x.isValid();
  const Operand written = x;
  const TypeRef type = target != nullptr ? target : defaultType(x.type);
  const TypeRef untypedGoal = type->isInterface() ? defaultType(x.type) : type;
  if (target == nullptr && x.isNil())
    report(x, untypedNil, use);
  else if (!convertUntyped(x, type))
    report(x, notAssignable, x, untypedGoal, use, whyNotRepresentable(x, untypedGoal).str());
  else if (!isAssignable(x.type, type))
    report(x, notAssignable, written, type, use, whyNotAssignable(x.type, type, wording()));
  else
    return true;
  x.mode = Mode::Invalid;
  return false;
}

/// Evaluates `exprs` into `count` values, some of which may be invalid. Returns false if there are not as
/// many.
bool Checker::spreadValues(size_t count, List<Expr> exprs, Place place, Operands &values) {
  values = checkValues(exprs);
  if (count == 2 && values.size() == 1 &&
      (values[0].mode == Mode::MapIndex || values[0].mode == Mode::CommaOk)) {
    exprs[0]->commaOk = unparen(exprs[0])->commaOk = true;
    values.push_back({Mode::Value, basic(Kind::UntypedBool), {}, exprs[0]});
  }
  if (values.size() == count)
    return true;
  if (allValid(values)) {
    const auto *call = exprs.size() == 1 ? dyn_cast<CallExpr>(unparen(exprs[0])) : nullptr;
    report(place, assignmentMismatch, counted(count, "variable"),
           (call != nullptr ? toText(*call->callee) + " returns " : "the right side has ") +
               counted(values.size(), "value"));
  }
  return false;
}

/// The variable takes the value's type if it has none.
void Checker::initVar(Var &variable, Operand x, Use use) {
  // An error here is enough, without another that the variable is not used.
  if (!assign(x, variable.type, use))
    variable.isUsed = true;
  if (variable.type == nullptr)
    variable.type = x.isValid() ? x.type : context.invalid();
}

void Checker::initVars(llvm::ArrayRef<Var *> variables, List<Expr> exprs, Use use) {
  Operands values;
  if (!spreadValues(variables.size(), exprs, variables.front()->pos, values))
    values.assign(variables.size(), {});
  for (const auto [variable, value] : llvm::zip(variables, values))
    initVar(*variable, value, use);
}

/// The type of what is assigned to, or null for `_`. Assigning to a variable does not count as using it.
TypeRef Checker::checkTarget(Expr &target) {
  const auto *name = dyn_cast<Name>(unparen(&target));
  if (name != nullptr && name->isBlank())
    return nullptr;
  Object *local = name != nullptr ? scopes.lookup(name->text) : nullptr;
  const bool wasUsed = local != nullptr && local->isUsed;
  const Operand x = checkValue(target);
  if (local != nullptr)
    local->isUsed = wasUsed;
  return requireTarget(x) ? x.type : context.invalid();
}

bool Checker::requireTarget(const Operand &x) {
  if (!x.isValid() || x.mode == Mode::Variable || x.mode == Mode::MapIndex)
    return x.isValid();
  const auto *selector = dyn_cast<SelectorExpr>(unparen(x.expr));
  const auto *element = selector != nullptr ? dyn_cast<IndexExpr>(unparen(selector->operand)) : nullptr;
  const bool isInMap = element != nullptr && coreAs<Map>(element->operand->type) != nullptr;
  report(x, invalidTarget, x,
         isInMap ? "it is a field of a struct in a map"
                 : "it is a value, and no variable or element of a map");
  return false;
}

void Checker::checkAssignment(AssignStmt &stmt) {
  if (stmt.op == Token::Define)
    return checkDefinition(stmt);
  if (stmt.op != Token::Assign) {
    const Operand target = checkValue(*stmt.targets.front());
    return checkCompoundAssignment(stmt.op, target, checkValue(*stmt.values.front()), stmt.pos);
  }
  TypeVector targets;
  for (Expr *target : stmt.targets)
    targets.push_back(checkTarget(*target));
  Operands values;
  if (spreadValues(targets.size(), stmt.values, &stmt, values))
    for (const auto [target, value] : llvm::zip(targets, values))
      assign(value, target, {"assignment"});
  if (values.size() != targets.size() || !allValid(values))
    for (const Expr *target : stmt.targets)
      if (const auto *name = dyn_cast<Name>(target); name != nullptr && scopes.lookup(name->text) != nullptr)
        name->object->isUsed = true;
}

void Checker::checkCompoundAssignment(Token op, const Operand &target, const Operand &value, Pos pos) {
  Operand result = applyBinary(op, target, value, pos);
  result.expr = target.expr;
  if (result.isValid() && requireTarget(target))
    assign(result, target.type, {"assignment"});
}

void Checker::checkDefinition(AssignStmt &stmt) {
  llvm::SmallVector<Var *, 4> variables;
  llvm::SmallVector<Var *, 4> fresh;
  llvm::SmallDenseSet<StringRef, 4> names;
  bool hasErrors = false;
  for (Expr *target : stmt.targets) {
    auto *name = dyn_cast<Name>(target);
    Object *existing = name != nullptr ? scopes.lookupInInnermost(name->text) : nullptr;
    Var *variable = nullptr;
    if (name == nullptr) {
      use(target);
      report(target, nonNameDefined, *target);
    } else if (!name->isBlank() && !names.insert(name->text).second) {
      report(name, repeatedInDefinition, name->text);
    } else if (existing != nullptr) {
      checkTarget(*name);
      variable = dyn_cast<Var>(existing);
    } else {
      variable = newLocalVar(*name, nullptr);
      if (!name->isBlank())
        fresh.push_back(variable);
    }
    hasErrors = hasErrors || variable == nullptr;
    variables.push_back(variable != nullptr ? variable : package.arena.make<Var>());
  }
  Operands values;
  if (!spreadValues(variables.size(), stmt.values, &stmt, values))
    values.assign(variables.size(), {});
  for (const auto [variable, value, target] : llvm::zip(variables, values, stmt.targets)) {
    initVar(*variable, value, {"assignment"});
    target->type = variable->type;
  }
  if (fresh.empty() && !hasErrors)
    report(stmt.pos, noNewVariables);
  for (Var *variable : fresh)
    declareLocal(*variable);
}

void Checker::checkReturn(const ReturnStmt &stmt) {
  const TypeList wanted = env.function->signature->results;
  const List<Var> results = env.function->function->results;
  if (stmt.values.empty() && (results.empty() || !results.front()->name.empty())) {
    for (const Var *result : results)
      if (const Object *visible = scopes.lookup(result->name); visible != nullptr && visible != result)
        report(stmt.pos, shadowedResult, result->name).note(visible->pos, innerDeclaration, result->name);
    return;
  }
  for (const Var *result : results)
    noteSpellings(*result);
  Operands values = checkValues(stmt.values);
  if (values.size() == wanted.size()) {
    for (const auto [value, type] : llvm::zip(values, wanted))
      assign(value, type, {"return statement"});
  } else if (allValid(values)) {
    TypeVector given;
    for (const Operand &value : values)
      given.push_back(value.type);
    const bool isTooMany = values.size() > wanted.size();
    const Place place = isTooMany        ? Place(values[wanted.size()])
                        : values.empty() ? Place(stmt.pos)
                                         : Place(values.back());
    report(place, returnCount, isTooMany ? "too many" : "not enough", context.tupleOf(given),
           context.tupleOf(wanted));
  }
}

} // namespace lowgo::check
