#include "ir/Builder.h"

#include "ir/Traverse.h"

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/Support/SaveAndRestore.h>

namespace lowgo::ir {

const Type *typeOfKind(types::Context &types, types::Kind kind) {
  if (kind == types::Kind::Interface)
    return types.any();
  return types.basic(kind);
}

const Type *Builder::runtimeStruct(llvm::StringRef name, llvm::ArrayRef<types::Field> fields) {
  const Type *type = types.structOf(fields);
  module.typeNames[type] = name;
  return type;
}

Expr *Builder::make(Op op, const Type *type, Exprs operands) {
  Expr *expr = module.newExpr();
  expr->op = op;
  expr->type = type;
  expr->at = at;
  expr->operands.assign(operands);
  return expr;
}

Expr *Builder::rebuild(const Expr &expr, Exprs operands) {
  Expr *copy = module.newExpr();
  *copy = expr;
  copy->operands.assign(operands);
  return copy;
}

Expr *Builder::numbered(Op op, const Type *type, std::uint64_t number, Exprs operands) {
  Expr *expr = make(op, type, operands);
  expr->integer = number;
  return expr;
}

Expr *Builder::integer(std::uint64_t value, const Type *type) {
  return numbered(Op::Integer, type != nullptr ? type : intType(), value, {});
}

Expr *Builder::string(llvm::StringRef text, const Type *type) {
  Expr *expr = make(Op::String, type != nullptr ? type : basic(types::Kind::String));
  expr->text = text;
  return expr;
}

Expr *Builder::use(Variable *variable) {
  Expr *expr = make(Op::Variable, variable->type);
  expr->variable = variable;
  return expr;
}

Expr *Builder::refer(Op op, const Type *type, Function &function, Exprs operands) {
  Expr *expr = make(op, type, operands);
  expr->function = &function;
  return expr;
}

Expr *Builder::descriptor(const Type *type) {
  Expr *expr = make(Op::Descriptor, rawPointer());
  expr->subject = type;
  return expr;
}

Expr *Builder::tab(const Type *concrete, const Type *interface) {
  if (isEmptyInterface(interface))
    return descriptor(concrete);
  Expr *expr = make(Op::Itab, rawPointer());
  expr->itab = &module.itabs.find({concrete, interface})->first;
  return expr;
}

Expr *Builder::negation(Expr *condition) {
  return condition->op == Op::Not ? condition->operand() : make(Op::Not, condition->type, condition);
}

Expr *Builder::convert(Expr *value, const Type *type) {
  if (value->type == type)
    return value;
  return value->op == Op::Zero ? zero(type) : make(Op::Convert, type, value);
}

Expr *Builder::field(Expr *value, size_t index) {
  if (value->op == Op::String && index == Len)
    return integer(value->text.size());
  return numbered(Op::Field, componentOf(value->type, index).type, index, value);
}

Expr *Builder::index(Expr *sequence, Expr *position, bool checked) {
  Expr *expr = make(Op::Index, elementOf(sequence->type), {sequence, position});
  expr->unchecked = !checked;
  return expr;
}

Expr *Builder::deref(Expr *pointer, bool checked) {
  Expr *expr = make(Op::Deref, elementOf(pointer->type), pointer);
  expr->unchecked = !checked;
  return expr;
}

Expr *Builder::load(Expr *pointer, const Type *type) {
  return deref(convert(pointer, types.pointerTo(type)), /*checked=*/false);
}

Expr *Builder::addressOf(Expr *place) {
  const Type *type = types.pointerTo(place->type);
  if (place->op == Op::Deref && place->unchecked)
    return convert(place->operand(), type);
  if (Variable *variable = variableUnder(*place))
    for (; variable != nullptr; variable = variable->outer)
      variable->isAddressTaken = true;
  return make(Op::AddressOf, type, place);
}

Expr *Builder::intrinsic(Intrinsic which, const Type *type, Exprs operands) {
  Expr *expr = make(Op::Intrinsic, type, operands);
  expr->intrinsic = which;
  return expr;
}

Expr *Builder::call(Function &callee, Exprs arguments) {
  return refer(Op::CallDirect, valuesType(callee.signature->results), callee, arguments);
}

Expr *Builder::callRuntime(const RuntimeEntry &entry, Exprs arguments) {
  llvm::SmallVector<const Type *, 2> results;
  for (const types::Kind kind : entry.results)
    results.push_back(typeOfKind(types, kind));
  Expr *expr = make(Op::CallRuntime, valuesType(results), arguments);
  expr->entry = &entry;
  return expr;
}

Stmt *Builder::emit(Action action, Expr *value, Exprs targets) {
  Stmt *statement = module.newStmt();
  statement->action = action;
  statement->at = at;
  statement->value = value;
  statement->targets.assign(targets);
  if (action == Action::Assign)
    for (const Expr *target : targets)
      for (Variable *changed = target != nullptr ? variableUnder(*target) : nullptr; changed != nullptr;
           changed = changed->outer)
        changed->isReassigned = true;
  for (const Expr *target : targets)
    computePostponedIn(target);
  computePostponedIn(value);
  settleOrderBefore(*statement);
  block->push_back(statement);
  return statement;
}

Stmt *Builder::emit(Action action, Label *label) {
  Stmt *statement = emit(action);
  statement->label = label;
  return statement;
}

void Builder::append(const Block &statements) { llvm::append_range(*block, statements); }

Expr *Builder::declare(llvm::StringRef name, const Type *type, Expr *value) {
  Expr *variable = use(module.newVariable(name, type, Variable::Role::Local, at.pos));
  emit(Action::Declare, value, variable);
  return variable;
}

Expr *Builder::reserve(llvm::StringRef name, const Type *type) {
  Expr *variable = use(module.newVariable(name, type, Variable::Role::Local, at.pos));
  emit(Action::Reserve, nullptr, variable);
  return variable;
}

Expr *Builder::temporary(Expr *value) { return temporaries(value).front(); }

llvm::SmallVector<Expr *, 2> Builder::temporaries(Expr *value, llvm::ArrayRef<llvm::StringRef> names) {
  const auto *tuple = llvm::dyn_cast<types::Tuple>(value->type);
  llvm::SmallVector<Expr *, 2> variables;
  for (const Type *type : tuple != nullptr ? tuple->elements : types::TypeList(value->type)) {
    const llvm::StringRef name = names.empty() ? "t" : names[variables.size()];
    variables.push_back(use(module.newVariable(name, type, Variable::Role::Temporary, at.pos)));
  }
  emit(variables.empty() ? Action::Evaluate : Action::Declare, value, variables);
  return variables;
}

Expr *Builder::stable(Expr *value) {
  const bool isTemporary = value->op == Op::Variable && value->variable->role == Variable::Role::Temporary;
  return value->isConstant() || isTemporary ? value : temporary(value);
}

void Builder::into(Block &inner, Fill fill) {
  const llvm::SaveAndRestore outerBlock(block, &inner);
  const llvm::SaveAndRestore outerUnsettled(unsettled, {});
  const llvm::SaveAndRestore outerPosition(at);
  fill();
}

void Builder::atStart(Fill fill) {
  Block first;
  into(first, fill);
  outermost.insert(outermost.begin(), first.begin(), first.end());
}

void Builder::ifThen(Expr *condition, Fill then, Fill otherwise) {
  Stmt *statement = emit(Action::If, condition);
  into(statement->body, then);
  if (otherwise)
    into(statement->otherwise, otherwise);
}

void Builder::loop(llvm::function_ref<void(Label *)> body, Fill post) {
  Stmt *statement = emit(Action::Loop, module.newLabel("loop"));
  into(statement->body, [&] { body(statement->label); });
  if (post)
    into(statement->otherwise, post);
}

void Builder::breakUnless(Expr *condition, Label *loop) {
  ifThen(negation(condition), [&] { emit(Action::Break, loop); });
}

void Builder::countTo(Expr *count, llvm::function_ref<void(Expr *, Label *)> body) {
  Expr *counter = declare("i", count->type);
  loop(
      [&](Label *label) {
        breakUnless(compare(Op::Less, counter, count), label);
        body(counter, label);
      },
      [&] { assign(counter, binary(Op::Add, counter, integer(1, count->type))); });
}

Expr *Builder::shortCircuit(Op op, Expr *left, llvm::function_ref<Expr *()> right) {
  Block statements;
  Expr *value = nullptr;
  into(statements, [&] {
    value = right();
    computePostponedIn(value);
  });
  if (statements.empty())
    return binary(op, left, value);
  Expr *result = declare("t", left->type, left);
  ifThen(op == Op::AndAlso ? result : negation(result), [&] {
    append(statements);
    assign(result, value);
  });
  return result;
}

Expr *Builder::inOrder(Expr *value) {
  if (llvm::all_of(value->operands,
                   [](const Expr *operand) { return operand == nullptr || operand->isConstant(); }) &&
      value->op != Op::Variable)
    return value;
  if (unsettled.contains(value))
    return value;
  // A copy, because settling overwrites the node, and others may share this one.
  unsettled.insert(rebuild(*value, value->operands));
  return unsettled.back();
}

void Builder::settleOrderBefore(const Stmt &statement) {
  if (unsettled.empty())
    return;
  llvm::SmallPtrSet<const Expr *, 16> contained;
  forEachOwnExpr(statement, [&](const Expr &expr) { contained.insert(&expr); });
  // Those at the end that the statement evaluates anyway may wait for it.
  while (!unsettled.empty() && contained.contains(unsettled.back()))
    unsettled.pop_back();
  settleOrder();
}

void Builder::settleOrder() {
  for (Expr *expr : unsettled.takeVector())
    *expr = *temporary(rebuild(*expr, expr->operands));
}

Expr *Builder::whenUsed(const Type *type, std::function<Expr *()> compute) {
  Expr *standIn = make(Op::Context, type);
  Expr *conversion = make(Op::Convert, type, standIn);
  postponed[standIn] = {conversion, std::move(compute)};
  return conversion;
}

void Builder::computePostponedIn(const Expr *expr) {
  if (postponed.empty())
    return;
  llvm::SmallVector<const Expr *> standIns;
  forEachExpr(expr, [&](const Expr &part) {
    if (postponed.contains(&part))
      standIns.push_back(&part);
  });
  for (const Expr *standIn : standIns) {
    settleOrder();
    const auto found = postponed.find(standIn);
    if (found == postponed.end()) // Settling needed it.
      continue;
    const Postponed work = std::move(found->second);
    postponed.erase(found);
    const llvm::SaveAndRestore position(at, standIn->at);
    const Expr value = *work.compute();
    *work.conversion->operand() = value;
    *work.conversion = value;
  }
}

} // namespace lowgo::ir
