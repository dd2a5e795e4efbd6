#include "escape/KnownValues.h"

#include "ir/Traverse.h"

namespace lowgo::escape {

using ir::Op;
using Role = ir::Variable::Role;

KnownValues::KnownValues(const ir::Function &function) {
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

ir::Function *KnownValues::calleeOf(const ir::Expr &value) const {
  const ir::Expr *current = &value;
  // Variables that are assigned to each other form a cycle, so the steps are counted.
  for (size_t steps = 0; current != nullptr && steps <= values.size(); ++steps) {
    current = &ir::skipConversions(*current);
    if (current->op == Op::Closure || current->op == Op::FunctionValue)
      return current->function;
    if (current->op != Op::Variable)
      return nullptr;
    if (current->variable->knownCallee != nullptr)
      return current->variable->knownCallee;
    current = values.lookup(current->variable);
  }
  return nullptr;
}

ir::Expr *KnownValues::constantOr(ir::Expr *value) const {
  ir::Expr *current = value;
  while (current != nullptr && current->op == Op::Variable && !current->variable->isReassigned)
    current = values.lookup(current->variable);
  return current != nullptr && current->op == Op::Integer ? current : value;
}

} // namespace lowgo::escape
