// Walks each function's statements, and gives it the entry and exit that its captures, its variables on the
// heap and its defers need.
#include "walk/Walk.h"

#include "diagnostics/Crash.h"
#include "ir/Verifier.h"
#include "walk/ExprWalker.h"
#include "walk/Sites.h"

#include <llvm/ADT/Sequence.h>

namespace lowgo::walk {

using ir::Variable;

namespace {

class FunctionWalker {
public:
  FunctionWalker(ir::Module &module, ir::Function &function)
      : function(function), build(module, walked, function.pos), exprs(build), defers(build, function) {}

  void run(bool ownsClosure) {
    const diagnostics::Activity activity("walking", function.symbol);
    unpackCaptures(ownsClosure);
    for (Variable *variable : llvm::concat<Variable *>(function.parameters, function.results))
      if (variable->escape)
        moveToHeap(variable, variable->role == Variable::Role::Parameter ? build.use(variable) : nullptr);
    if (defers.isNeeded())
      defers.enter();

    walkBlock(function.body);
    build.at = {function.end.isValid() ? function.end : function.pos};
    if (walked.empty() || walked.back()->action != Action::Return)
      beforeReturn();
    if (defers.isNeeded())
      build.into(function.pad, [&] { fillPad(); });
    function.body = std::move(walked);
    ir::verifyWalked(function);
  }

private:
  void unpackCaptures(bool ownsClosure) {
    if (function.captures.empty())
      return;
    // Larger ones are read where they are.
    constexpr std::uint64_t maxUnpackedBytes = 128;
    function.usesContext = true;
    const Type *type = build.types.pointerTo(closureType(build, function));
    Expr *closure = build.temporaries(build.make(Op::Context, type), {"captured"}).front();
    for (const auto [index, capture] : llvm::enumerate(function.captures)) {
      Expr *slot = build.field(build.deref(closure, /*checked=*/false), index + 1);
      if (slot->type->size() <= maxUnpackedBytes) {
        Expr *packed = std::exchange(slot, build.temporaries(slot, {capture->name}).front());
        slot->variable->standsFor = capture;
        if (ownsClosure)
          forget(build, packed);
      }
      exprs.relocate(capture, capture->byReference ? build.deref(slot, /*checked=*/false) : slot);
    }
  }

  /// Gives `variable` a new cell. A loop variable gets one in two places.
  void moveToHeap(Variable *variable, Expr *value) {
    Expr *cell = allocate(build, variable->type, value, /*onHeap=*/true);
    if (const Expr *home = exprs.homeOf(variable)) {
      build.assign(home->operand(), cell);
      return;
    }
    Expr *holder = build.declare(build.module.save(variable->name + "Cell"), cell->type, cell);
    holder->variable->standsFor = variable;
    exprs.relocate(variable, build.deref(holder, /*checked=*/false));
  }

  void fillPad() {
    ir::Label *recovered = build.module.newLabel("recovered");
    if (!defers.runInPad(recovered))
      return;
    build.emit(Action::Label, recovered);
    walkReturn();
  }

  void walkReturn() {
    beforeReturn();
    build.emit(Action::Return);
  }

  void beforeReturn() {
    if (defers.isNeeded())
      defers.runAtExit();
    for (Variable *result : function.results)
      if (result->escape)
        build.assign(build.use(result), exprs.homeOf(result));
  }

  void walkBlock(const ir::Block &block) {
    for (const ir::Stmt *statement : block)
      walkStmt(*statement);
  }

  ir::Block walkedCopy(const ir::Block &block) {
    ir::Block copy;
    build.into(copy, [&] { walkBlock(block); });
    return copy;
  }

  void walkStmt(const ir::Stmt &statement) {
    build.at = statement.at;
    switch (statement.action) {
    case Action::Declare:
    case Action::Reserve:
    case Action::Assign:
    case Action::Evaluate: walkAssignment(statement); break;
    case Action::Return: walkReturn(); break;
    case Action::Select: walkSelect(statement); break;
    case Action::Defer: walkDefer(statement); break;
    case Action::Go: walkGo(build, exprs.withWalkedOperands(*statement.value)); break;
    default: walkParts(statement);
    }
  }

  void walkParts(const ir::Stmt &statement) {
    ir::Stmt *copy = build.emit(statement.action, exprs.walk(statement.value), statement.targets);
    copy->label = statement.label;
    copy->body = walkedCopy(statement.body);
    copy->otherwise = walkedCopy(statement.otherwise);
  }

  void walkAssignment(const ir::Stmt &statement) {
    const ir::Exprs targets = statement.targets;
    Values values =
        statement.value != nullptr ? exprs.walkResults(*statement.value, !targets.empty()) : Values{nullptr};
    if (targets.empty()) {
      if (!values.empty() && values.front()->op != Op::Variable)
        build.evaluate(values.front());
      return;
    }
    if (values.size() < targets.size()) {
      const auto staysPut = [&](const Expr *target) {
        return !target->variable->escape && !exprs.homeOf(target->variable);
      };
      if (llvm::all_of(targets, staysPut)) {
        build.emit(statement.action, values.front(), targets);
        return;
      }
      values = build.temporaries(values.front());
    }
    for (const auto [target, value] : llvm::zip_equal(targets, values)) {
      if (statement.action != Action::Assign && target->variable->escape)
        moveToHeap(target->variable, value);
      else
        build.emit(statement.action, value, exprs.walk(target));
    }
  }

  void walkSelect(const ir::Stmt &statement) {
    Select select;
    for (const ir::Stmt *clause : statement.body) {
      const Expr *communication = clause->value;
      if (communication == nullptr) {
        select.defaultBody = walkedCopy(clause->body);
        select.defaultPos = clause->at.pos;
        continue;
      }
      const bool isSend = communication->op == Op::Send;
      select.cases.push_back({clause->at.pos, isSend, communication->operand(),
                              exprs.walk(isSend ? communication->operand(1) : clause->targets[0]),
                              isSend ? nullptr : clause->targets[1], walkedCopy(clause->body)});
    }
    walkSelectSite(build, function, select);
  }

  void walkDefer(const ir::Stmt &statement) {
    Expr *anchor = statement.targets.empty() ? nullptr : exprs.walk(statement.targets.front());
    walkDeferSite(build, defers, statement, exprs.withWalkedOperands(*statement.value), anchor);
  }

  ir::Function &function;
  ir::Block walked;
  Builder build;
  ExprWalker exprs;
  DeferWalker defers;
};

} // namespace

void walkModule(ir::Module &module) {
  const auto goroutineBodies = goroutineBodiesIn(module);
  // The functions that walk adds need no walking.
  for (const size_t index : llvm::seq(module.functions.size()))
    if (module.functions[index].isDefinedHere())
      FunctionWalker(module, module.functions[index]).run(goroutineBodies.contains(&module.functions[index]));
  defineTypeFunctions(module);
}

} // namespace lowgo::walk
