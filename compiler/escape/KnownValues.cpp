#include "escape/KnownValues.h"

#include "ir/Traverse.h"

namespace lowgo::escape {

using ir::Op;
using Role = ir::Variable::Role;

KnownValues::KnownValues(const ir::Module &module, const ir::Function &function) : module(module) {
  ir::forEachStmt(function.body, [&](const ir::Stmt &statement) {
    if (statement.value == nullptr)
      return;
    for (const ir::Expr *target : statement.targets) {
      const ir::Variable *variable = target != nullptr ? ir::variableUnder(*target) : nullptr;
      if (variable == nullptr || variable->isAddressTaken ||
          (variable->role != Role::Local && variable->role != Role::Temporary))
        continue;
      const auto [entry, isFirst] = values.try_emplace(variable, statement.value);
      if (!isFirst || target->op != Op::Variable)
        entry->second = nullptr;
    }
  });
}

/// Follows `value` back through variables for as long as that is possible.
const ir::Expr &KnownValues::sourceOf(const ir::Expr &value) const {
  const ir::Expr *current = &ir::skipConversions(value);
  // Variables that are assigned to each other form a cycle, so the steps are counted.
  for (size_t steps = 0; current->op == Op::Variable && steps <= values.size(); ++steps) {
    const ir::Expr *assigned = values.lookup(current->variable);
    if (assigned == nullptr)
      break;
    current = &ir::skipConversions(*assigned);
  }
  return *current;
}

ir::Function *KnownValues::calleeOf(const ir::Expr &call) const {
  const ir::Expr &source = sourceOf(*call.operand());
  switch (source.op) {
  case Op::Closure:
  case Op::FunctionValue: return source.function;
  case Op::Variable: return source.variable->knownCallee;
  case Op::Box: return module.itabs.at({source.operand()->type, source.type})[call.integer];
  default: return nullptr;
  }
}

ir::Expr *KnownValues::constantOr(ir::Expr *value) const {
  ir::Expr *current = value;
  while (current != nullptr && current->op == Op::Variable && !current->variable->isReassigned)
    current = values.lookup(current->variable);
  return current != nullptr && current->isConstant() && current->type == value->type ? current : value;
}

} // namespace lowgo::escape
