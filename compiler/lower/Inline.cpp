#include "lower/Inline.h"

#include "ir/Components.h"
#include "ir/Traverse.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace lowgo::lower {

using ir::Variable;

namespace {

// Costs are roughly nodes, and are set so that what gc inlines is inlined here.
constexpr unsigned budget = 90;
/// In a loop more is taken from another package, which LLVM would never see.
constexpr unsigned budgetAcrossPackages = 240;
constexpr unsigned callCost = 50;
constexpr unsigned forbidden = 1'000'000;
/// A function that costs more than this takes in only the tiniest others.
constexpr unsigned bigFunction = 20'000;
constexpr unsigned budgetInBigFunction = 20;
/// Thousands of calls, as in generated code, take in little more than single instructions.
constexpr unsigned hugeFunction = 150'000;
constexpr unsigned budgetInHugeFunction = 5;
/// The largest object that a callee may bring into a frame, which pays for it even if the call is never made.
constexpr std::uint64_t maxOwnBytes = 512;

unsigned costOf(const Expr &expr) {
  switch (expr.op) {
  case Op::CallDirect: return expr.function->isWrittenInCpp() ? 1 : callCost; // Like any call of the runtime.
  case Op::Call:
  case Op::CallMethod: return callCost;
  case Op::Variable: return expr.variable->role == Variable::Role::Local || expr.variable->isGlobal() ? 1 : 0;
  case Op::Convert:
  case Op::Element:
  case Op::Zero: return 0;
  default: return 1;
  }
}

unsigned sizeOf(const ir::Function &function) {
  unsigned cost = 0;
  ir::forEachExpr(function.body, [&](const Expr &expr) { cost += costOf(expr); });
  return cost;
}

/// Whether anything in the function depends on its having a frame of its own.
bool needsOwnFrame(const ir::Function &function) {
  bool needs = function.noInline || function.keepsUintptrs || !function.captures.empty() ||
               function.rangeFuncDefer.isValid() || (function.summary.mayRecover && !function.isWrapper);
  // A label that loops would put the rest of the caller's block in a loop.
  ir::forEachStmt(function.body, [&](const ir::Stmt &statement) {
    needs |= statement.action == Action::Defer || statement.action == Action::Go ||
             statement.action == Action::Select ||
             (statement.action == Action::Label && statement.label->loopsFrom.isValid());
  });
  return needs;
}

std::uint64_t bytesAllocatedBy(const Expr &expr) {
  if (expr.op == Op::New)
    return ir::elementOf(expr.type)->size();
  if (expr.op != Op::MakeSlice || expr.operands.back()->op != Op::Integer)
    return 0;
  return llvm::SaturatingMultiply(expr.operands.back()->integer, ir::elementOf(expr.type)->size());
}

/// The largest value that `expr` makes or takes. Walk gives most such values a temporary, as for a map's
/// element.
std::uint64_t bytesPassedThrough(const Expr &expr) {
  if (expr.op == Op::AddressOf || ir::isPlace(expr))
    return 0;
  std::uint64_t bytes = 0;
  const auto count = [&](const ir::Type *type) {
    const auto *tuple = type->as<types::Tuple>();
    for (const ir::Type *each : tuple != nullptr ? tuple->elements : llvm::ArrayRef(type))
      bytes = std::max(bytes, each->size());
  };
  count(expr.type);
  for (const Expr *operand : expr.operands)
    if (operand != nullptr)
      count(operand->type);
  return bytes;
}

/// What a small constructor allocates does not count: that is the caller's data, which gc puts in its frame
/// too.
bool needsMuchMemory(const ir::Function &function, unsigned cost) {
  std::uint64_t bytes = 0;
  ir::forEachStmt(function.body, [&](const ir::Stmt &statement) {
    if (statement.action == Action::Declare || statement.action == Action::Reserve)
      for (const Expr *target : statement.targets)
        bytes = std::max(bytes, target->type->size());
  });
  ir::forEachExpr(function.body,
                  [&](const Expr &expr) { bytes = std::max(bytes, bytesPassedThrough(expr)); });
  const auto mayLeadToAllocation = [](const Variable *result) { return result->type->hasPointers(); };
  if (cost > budget || llvm::none_of(function.results, mayLeadToAllocation))
    ir::forEachExpr(function.body,
                    [&](const Expr &expr) { bytes = std::max(bytes, bytesAllocatedBy(expr)); });
  return bytes > maxOwnBytes;
}

/// The function's cost, if it may be inlined at all.
unsigned inlineCostOf(const ir::Function &function) {
  if (!function.hasBody || needsOwnFrame(function))
    return forbidden;
  const unsigned cost = sizeOf(function);
  return needsMuchMemory(function, cost) ? forbidden : cost;
}

/// Whether the statement's body runs at most once however often the loop around it does.
bool endsLoop(const ir::Stmt &statement) {
  return statement.action != Action::Loop && !statement.body.empty() &&
         (statement.body.back()->action == Action::Return || statement.body.back()->action == Action::Break);
}

/// Copies a callee's body in place of one call.
class Expansion {
public:
  Expansion(ir::Builder &build, const Expr &call)
      : build(build), call(call), callee(*call.function), site(build.module.newInlinedCall(callee, call.at)) {
  }

  /// Returns the variables that then hold the results.
  llvm::SmallVector<Expr *> expand() {
    build.at = call.at;
    for (const auto [parameter, argument] : llvm::zip_equal(callee.parameters, call.operands))
      build.emit(Action::Declare, argument, build.use(copyOf(parameter)));
    auto results =
        llvm::map_to_vector(callee.results, [&](Variable *result) { return build.use(copyOf(result)); });
    for (Expr *result : results)
      build.emit(Action::Declare, nullptr, result);

    llvm::ArrayRef<ir::Stmt *> body = callee.body;
    if (!body.empty() && body.back()->action == Action::Return)
      body = body.drop_back();
    build.append(copyOf(body));
    if (exit != nullptr)
      build.emit(Action::Label, exit);
    return results;
  }

private:
  Variable *copyOf(Variable *variable) {
    if (variable->isGlobal())
      return variable;
    Variable *&copy = variables[variable];
    if (copy == nullptr) {
      copy = build.module.newVariable({}, nullptr, {});
      *copy = *variable;
      copy->role = variable->role == Variable::Role::Temporary ? variable->role : Variable::Role::Local;
    }
    return copy;
  }

  ir::Label *copyOf(const ir::Label *label) {
    ir::Label *&copy = labels[label];
    return copy = copy != nullptr ? copy : build.module.newLabel(label->name);
  }

  const ir::InlinedCall *copyOf(const ir::InlinedCall *inner) {
    if (inner == nullptr)
      return site;
    if (const ir::InlinedCall *known = sites.lookup(inner))
      return known;
    const ir::InlinedCall *copy = build.module.newInlinedCall(*inner->callee, copyOf(inner->call));
    return sites[inner] = copy;
  }

  ir::Position copyOf(ir::Position position) { return {position.pos, copyOf(position.inlinedAt)}; }

  Expr *copyOf(const Expr *expr) {
    if (expr == nullptr)
      return nullptr;
    Expr *copy = build.rebuild(
        *expr, llvm::map_to_vector(expr->operands, [&](const Expr *part) { return copyOf(part); }));
    copy->at = copyOf(expr->at);
    if (expr->op == Op::Variable)
      copy->variable = copyOf(expr->variable);
    return copy;
  }

  ir::Stmt *copyOf(const ir::Stmt &statement) {
    ir::Stmt *copy = build.module.newStmt();
    *copy = {.action = statement.action,
             .at = copyOf(statement.at),
             .targets = llvm::map_to_vector<1>(statement.targets,
                                               [&](const Expr *target) { return copyOf(target); }),
             .value = copyOf(statement.value),
             .body = copyOf(statement.body),
             .otherwise = copyOf(statement.otherwise),
             .label = statement.label != nullptr ? copyOf(statement.label) : nullptr};
    if (statement.action == Action::Return) {
      exit = exit != nullptr ? exit : build.module.newLabel("returned");
      copy->action = Action::Goto;
      copy->label = exit;
    }
    return copy;
  }

  ir::Block copyOf(llvm::ArrayRef<ir::Stmt *> block) {
    ir::Block copy;
    for (const ir::Stmt *statement : block)
      copy.push_back(copyOf(*statement));
    return copy;
  }

  ir::Builder &build;
  const Expr &call;
  const ir::Function &callee;
  const ir::InlinedCall *site;
  ir::Label *exit = nullptr;
  llvm::DenseMap<const Variable *, Variable *> variables;
  llvm::DenseMap<const ir::Label *, ir::Label *> labels;
  llvm::DenseMap<const ir::InlinedCall *, const ir::InlinedCall *> sites;
};

} // namespace

void Inliner::inlineCallsIn(ir::Function &function) {
  if (!progress.try_emplace(&function).second)
    return;
  package.define(function);
  if (function.hasBody)
    inlineCallsIn(function.body, roomIn(function));
  const unsigned cost = inlineCostOf(function);
  progress[&function] = {true, cost};
  function.summary.inlineCost = cost <= budgetAcrossPackages ? cost : ir::FunctionSummary::neverInlined;
}

Inliner::Room Inliner::roomIn(const ir::Function &function) {
  const unsigned size = sizeOf(function);
  if (size > hugeFunction)
    return Room::Scant;
  return size > bigFunction ? Room::Little : Room::Usual;
}

unsigned Inliner::budgetFor(const ir::Function &callee, Room room) {
  switch (room) {
  case Room::Scant: return budgetInHugeFunction;
  case Room::Little: return budgetInBigFunction;
  case Room::Usual: return budget;
  case Room::InLoop: return callee.linkage == ir::Linkage::Imported ? budgetAcrossPackages : budget;
  }
  llvm_unreachable("every room has a budget");
}

bool Inliner::canInline(ir::Function &callee, Room room) {
  const unsigned maxCost = budgetFor(callee, room);
  if (callee.linkage == ir::Linkage::Imported && callee.summary.inlineCost > maxCost)
    return false;
  inlineCallsIn(callee);
  const Progress known = progress.at(&callee);
  return known.isDone && known.cost <= maxCost;
}

void Inliner::inlineCallsIn(ir::Block &block, Room room) {
  ir::Builder build(package.module, block);
  for (ir::Stmt *statement : std::exchange(block, {})) {
    const Room inside = statement->action == Action::Loop && room == Room::Usual ? Room::InLoop : room;
    inlineCallsIn(statement->body, endsLoop(*statement) ? std::min(inside, Room::Usual) : inside);
    inlineCallsIn(statement->otherwise, inside);
    const Expr *call = statement->value;
    if (call == nullptr || call->op != Op::CallDirect || !canInline(*call->function, room)) {
      block.push_back(statement);
      continue;
    }
    const llvm::SmallVector<Expr *> results = Expansion(build, *call).expand();
    build.at = statement->at;
    for (const auto [target, result] : llvm::zip_first(statement->targets, results))
      build.emit(statement->action, result, target);
  }
}

} // namespace lowgo::lower
