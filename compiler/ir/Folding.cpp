#include "ir/Folding.h"

#include "ir/Inlined.h"
#include "ir/Traverse.h"

#include <llvm/ADT/SmallPtrSet.h>

namespace lowgo::ir {

namespace {

/// What a statement could take the value of in place.
class Readers {
public:
  void clear() { variables.clear(); }
  [[nodiscard]] bool contains(const Variable *variable) const { return variables.contains(variable); }

  void add(const Stmt &statement) {
    for (const Expr *target : statement.targets)
      addValue(target);
    addValue(statement.value);
  }

  void addValue(const Expr *expr) {
    if (expr == nullptr)
      return;
    if (expr->op == Op::Variable)
      variables.insert(expr->variable);
    else if (expr->op == Op::AndAlso || expr->op == Op::OrElse)
      addValue(expr->operand()); // The right side may not be evaluated.
    else
      llvm::for_each(expr->operands, [&](const Expr *operand) { addValue(operand); });
  }

private:
  llvm::SmallPtrSet<const Variable *, 8> variables;
};

class Folder {
public:
  explicit Folder(const Function &function) : function(function) {}

  FoldedValues run() {
    const std::array blocks{&function.body, &function.pad};
    for (const Block *block : blocks)
      forEachStmt(*block, [&](const Stmt &statement) { noteUses(statement); });
    for (const Block *block : blocks)
      forEachStmt(*block, [&](const Stmt &statement) {
        if (const Variable *variable = addedVariableOf(statement);
            variable != nullptr && isFixed(*statement.value))
          folded[variable] = statement.value;
      });
    fold(function.body);
    fold(function.pad);
    return std::move(folded);
  }

private:
  void noteUses(const Stmt &statement) {
    for (const Expr *target : statement.targets)
      if (target != nullptr && statement.action != Action::Declare && statement.action != Action::Defer)
        mayChange.insert(variableUnder(*target));
    forEachOwnExpr(statement, [&](const Expr &expr) {
      if (expr.op == Op::Variable)
        ++mentions[expr.variable];
      else if (expr.op == Op::AddressOf)
        mayChange.insert(variableUnder(*expr.operand()));
    });
  }

  /// Whether it is short, and has the same value wherever it is written.
  [[nodiscard]] bool isFixed(const Expr &value) const {
    if (value.op == Op::Variable)
      return !value.variable->isGlobal() && !value.variable->byReference &&
             !mayChange.contains(value.variable);
    if (value.op != Op::AddressOf)
      return value.op == Op::Integer;
    const Expr *place = value.operand();
    while (place->op == Op::Field)
      place = place->operand();
    return place->op == Op::Variable || (place->op == Op::Deref && isFixed(*place->operand()));
  }

  /// Goes backwards, so that a run of declarations can all fold into the statement after them.
  void fold(const Block &block) {
    Readers readers;
    bool isAdjacent = false;
    for (const Stmt *statement : llvm::reverse(block)) {
      fold(statement->body);
      fold(statement->otherwise);
      const Variable *variable = addedVariableOf(*statement);
      if (folded.contains(variable))
        continue;
      if (variable == nullptr || mentions.lookup(variable) != 2 || !readers.contains(variable) ||
          (statement->value->isEffect() && !isAdjacent)) {
        readers.clear();
        readers.add(*statement);
        isAdjacent = true;
        continue;
      }
      folded[variable] = statement->value;
      isAdjacent = false;
      // What comes before an effect must not seem to come after it.
      if (statement->value->isEffect())
        readers.clear();
      readers.addValue(statement->value);
    }
  }

  /// The variable that `statement` declares, if the compiler added it and it keeps that value.
  [[nodiscard]] const Variable *addedVariableOf(const Stmt &statement) const {
    if (statement.action != Action::Declare || statement.targets.size() != 1 || statement.value == nullptr)
      return nullptr;
    const Variable *variable = statement.targets.front()->variable;
    const bool isAdded = variable->role == Variable::Role::Temporary
                             ? variable->name == "t"
                             : variable->pos.isValid() && !isWrittenIn(function, *variable);
    bool escapes = static_cast<bool>(variable->escape);
    forEachExpr(statement.value, [&](const Expr &part) { escapes |= static_cast<bool>(part.escape); });
    return isAdded && !escapes && !mayChange.contains(variable) ? variable : nullptr;
  }

  const Function &function;
  llvm::DenseMap<const Variable *, unsigned> mentions;
  llvm::SmallPtrSet<const Variable *, 16> mayChange;
  FoldedValues folded;
};

} // namespace

FoldedValues findFoldedValues(const Function &function) { return Folder(function).run(); }

} // namespace lowgo::ir
