// The go, defer, send and select statements. Lowering only fixes what they evaluate, and when.
#include "lower/BodyLowerer.h"

namespace lowgo::lower {

namespace {

/// A method of a nil interface panics when it is selected, and not when the thunk runs.
Expr *selectMethodNow(ir::Builder &build, Expr *call) {
  if (call->op == Op::CallMethod) {
    call->operands.front() = build.stable(call->operand());
    build.evaluate(build.numbered(Op::MethodCode, build.rawPointer(), call->integer, call->operand()));
  }
  return call;
}

} // namespace

void BodyLowerer::lower(const syntax::GoStmt &statement) {
  Expr *call = selectMethodNow(build, lowerEffect(*statement.call));
  if (call->op == Op::Call && call->operand()->op != Op::Closure) {
    call->operands.front() = build.stable(call->operand());
    build.ifThen(build.isZero(call->operand()), [&] { build.run(rt::panicgonil); });
  }
  build.emit(Action::Go, thunkFor(call, ".gowrap"));
}

void BodyLowerer::lower(const syntax::DeferStmt &statement) {
  const source::Pos exitCall = function.exitCall; // Deferring os.Exit is not calling it.
  Expr *thunk = thunkFor(selectMethodNow(build, lowerEffect(*statement.call)), ".deferwrap");
  function.exitCall = exitCall;
  if (funcLoop == nullptr) {
    build.emit(Action::Defer, thunk);
    return;
  }
  BodyLowerer &owner = writtenFunction();
  owner.function.rangeFuncDefer = statement.pos;
  if (owner.deferAnchor == nullptr)
    owner.deferAnchor =
        package.module.newVariable("anchor", build.rawPointer(), ir::Variable::Role::Temporary);
  build.emit(Action::Defer, thunk, build.use(reach(owner, owner.deferAnchor)));
}

Expr *BodyLowerer::lowerSend(const syntax::SendStmt &send) {
  Expr *channel = lowerExpr(*send.channel);
  return build.make(Op::Send, build.noValue(),
                    {channel, assignable(lowerExpr(*send.value), ir::elementOf(channel->type))});
}

/// Evaluates the channel and any sent value, and makes variables for what is received.
void BodyLowerer::prepareCase(const syntax::Stmt &communication, ir::Stmt &lowered) {
  const At at(build, communication.pos);
  if (const auto *send = llvm::dyn_cast<syntax::SendStmt>(&communication)) {
    Expr *channel = build.stable(lowerExpr(*send->channel));
    Expr *value = build.temporary(assignable(lowerExpr(*send->value), ir::elementOf(channel->type)));
    lowered.value = build.make(Op::Send, build.noValue(), {channel, value});
    return;
  }
  const auto *assignment = llvm::dyn_cast<syntax::AssignStmt>(&communication);
  const syntax::Expr *receive =
      assignment != nullptr ? assignment->values.front() : llvm::cast<syntax::ExprStmt>(communication).expr;
  Expr *channel = build.stable(lowerExpr(*llvm::cast<syntax::UnaryExpr>(syntax::unparen(receive))->operand));
  const Type *element = ir::elementOf(channel->type);
  lowered.value = build.make(Op::Receive, element, channel);
  const size_t wanted = assignment != nullptr ? assignment->targets.size() : 0;
  // While the goroutine waits, the collector would keep what an earlier turn of a loop received.
  const auto newReceived = [&] {
    return element->hasPointers() ? build.declare("received", element) : build.reserve("received", element);
  };
  lowered.targets = {wanted > 0 ? newReceived() : nullptr,
                     wanted > 1 ? build.reserve("ok", build.boolType()) : nullptr};
}

void BodyLowerer::lower(const syntax::SelectStmt &statement) {
  ir::Block cases;
  for (const syntax::CommClause *clause : statement.clauses) {
    ir::Stmt *lowered = cases.emplace_back(package.module.newStmt());
    *lowered = {.action = Action::Case, .at = {clause->pos}};
    if (clause->comm != nullptr)
      prepareCase(*clause->comm, *lowered);
  }
  breakable(statement, [&] {
    build.emit(Action::Select)->body = cases;
    for (const auto [clause, lowered] : llvm::zip_equal(statement.clauses, cases))
      build.into(lowered->body, [&] {
        if (const auto *assignment = llvm::dyn_cast_if_present<syntax::AssignStmt>(clause->comm)) {
          build.at.pos = assignment->pos;
          auto targets = lowerTargets(assignment->targets, assignment->op == syntax::Token::Define);
          assignAll(targets, Values(llvm::ArrayRef(lowered->targets).take_front(targets.size())));
        }
        lowerStmts(clause->body);
      });
  });
}

} // namespace lowgo::lower
