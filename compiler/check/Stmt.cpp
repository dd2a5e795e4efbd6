// Statements, other than assignments, switches and range loops.
#include "check/Checker.h"

namespace lowgo::check {
namespace {

constexpr Error<Operand> unusedValue{"unused-value",
                                     "{0} is computed and then dropped; use it, or assign it to _"};
constexpr Error<StringRef> needsCall{"needs-call", "{0} needs a call"};
constexpr Error<StringRef, Operand> discardsResult{
    "discards-result", "{0} would drop the value of {1}, which is all that it gives"};
constexpr Error<StringRef, Operand> notNumeric{"not-numeric", "{0} needs a number, and {1} is none"};
constexpr Error<StringRef, StringRef> strayBranch{"stray-branch", "{0} is not in {1}"};
constexpr Error<> misplacedFallthrough{
    "misplaced-fallthrough", "fallthrough must end a case of an expression switch, and not the final one"};
constexpr Error<Operand, StringRef> nonBooleanCondition{"non-boolean-condition",
                                                        "{1} needs a boolean to test, and {0} is none"};

/// Whether the call is made for its effect, and not only for a result.
bool mayDiscardResult(const CallExpr &call) {
  using enum syntax::Builtin;
  if (call.callee->role != Role::Builtin)
    return call.callee->role != Role::Type;
  return llvm::is_contained({Clear, Close, Copy, Delete, Panic, Print, Println, Recover},
                            call.callee->builtin);
}

} // namespace

void Checker::checkStmts(List<Stmt> stmts, const Stmt *allowedFallthrough) {
  for (Stmt *stmt : stmts)
    checkStmt(stmt, allowedFallthrough);
}

/// `stmt` may be null.
void Checker::checkStmt(Stmt *stmt, const Stmt *allowedFallthrough) {
  const llvm::SaveAndRestore<Spellings> ownSpellings(env.spellings, 0);
  switch (stmt != nullptr ? stmt->kind : NodeKind::EmptyStmt) {
  case NodeKind::DeclStmt:
    for (Decl *decl : cast<DeclStmt>(stmt)->decls)
      checkLocalDecl(*decl);
    return;
  case NodeKind::LabeledStmt:
    env.function->usesLabels = true;
    return checkStmt(cast<LabeledStmt>(stmt)->stmt, allowedFallthrough);
  case NodeKind::BlockStmt: {
    const Scopes::Block block(scopes);
    return checkStmts(cast<BlockStmt>(stmt)->stmts);
  }
  case NodeKind::ExprStmt: return checkExprStmt(*cast<ExprStmt>(stmt)->expr);
  case NodeKind::SendStmt: return checkSend(*cast<SendStmt>(stmt));
  case NodeKind::IncDecStmt: return checkIncDec(*cast<IncDecStmt>(stmt));
  case NodeKind::AssignStmt: return checkAssignment(*cast<AssignStmt>(stmt));
  case NodeKind::GoStmt: return checkSuspendedCall(*cast<GoStmt>(stmt)->call, "go");
  case NodeKind::DeferStmt: return checkSuspendedCall(*cast<DeferStmt>(stmt)->call, "defer");
  case NodeKind::ReturnStmt: return checkReturn(*cast<ReturnStmt>(stmt));
  case NodeKind::BranchStmt: return checkBranch(*cast<BranchStmt>(stmt), allowedFallthrough);
  case NodeKind::IfStmt: return checkIf(*cast<IfStmt>(stmt));
  case NodeKind::ForStmt: return checkFor(*cast<ForStmt>(stmt));
  case NodeKind::RangeStmt: return checkRange(*cast<RangeStmt>(stmt));
  case NodeKind::SwitchStmt: return checkSwitch(*cast<SwitchStmt>(stmt));
  case NodeKind::TypeSwitchStmt: return checkTypeSwitch(*cast<TypeSwitchStmt>(stmt));
  case NodeKind::SelectStmt: return checkSelect(*cast<SelectStmt>(stmt));
  default: return;
  }
}

void Checker::checkExprStmt(Expr &expr) {
  const Operand x = evaluate(expr);
  const auto *call = dyn_cast<CallExpr>(unparen(&expr));
  if ((call != nullptr && mayDiscardResult(*call)) || isReceive(expr))
    return;
  if (requireValue(x).isValid())
    report(x, unusedValue, x);
}

bool isReceive(const Expr &expr) {
  const auto *unary = dyn_cast<UnaryExpr>(unparen(&expr));
  return unary != nullptr && unary->op == Token::Arrow;
}

void Checker::checkSuspendedCall(Expr &expr, StringRef keyword) {
  const Operand x = evaluate(expr);
  const auto *call = dyn_cast<CallExpr>(&expr);
  if (call == nullptr || call->callee->role == Role::Type)
    report(&expr, needsCall, keyword);
  else if (x.isValid() && !mayDiscardResult(*call))
    report(x, discardsResult, keyword, x);
}

void Checker::checkSend(SendStmt &send) {
  const Chan *chan = channelOf(checkValue(*send.channel), ChanDir::Send, "send to");
  Operand value = checkValueOrGeneric(*send.value);
  if (chan != nullptr)
    assign(value, chan->element, {"send"});
}

void Checker::checkIncDec(IncDecStmt &stmt) {
  const Operand x = checkValue(*stmt.target);
  if (x.isValid() && !isAll(x.type, &Type::isNumeric))
    report(x, notNumeric, stmt.op == Token::Add ? "++" : "--", x);
  else
    requireTarget(x);
}

void Checker::checkBranch(BranchStmt &branch, const Stmt *allowedFallthrough) {
  FunctionState &function = *env.function;
  const bool isBreak = branch.keyword == Token::Break;
  if (branch.label != nullptr)
    function.usesLabels = true;
  else if (branch.keyword == Token::Fallthrough && &branch != allowedFallthrough)
    report(&branch, misplacedFallthrough);
  else if (branch.keyword == Token::Fallthrough)
    return;
  else if (Stmt *target = isBreak ? function.breakTarget : function.continueTarget)
    setBranchTarget(branch, *target);
  else
    report(&branch, strayBranch, spelling(branch.keyword), isBreak ? "a loop, switch or select" : "a loop");
}

void Checker::checkCondition(Expr &condition, StringRef statement) {
  Operand x = checkValue(condition);
  if (x.isValid() && !isAll(x.type, &Type::isBoolean))
    report(x, nonBooleanCondition, x, statement);
  else
    settleDefault(x);
}

void Checker::checkIf(IfStmt &stmt) {
  const Scopes::Block block(scopes);
  checkStmt(stmt.init);
  checkCondition(*stmt.condition, "if");
  checkStmt(stmt.then);
  checkStmt(stmt.otherwise);
}

void Checker::checkFor(ForStmt &loop) {
  const Scopes::Block block(scopes);
  checkStmt(loop.init);
  if (loop.condition != nullptr)
    checkCondition(*loop.condition, "for");
  checkStmt(loop.post);
  checkLoopBody(loop, *loop.body);
}

void Checker::checkLoopBody(Stmt &loop, BlockStmt &body) {
  const llvm::SaveAndRestore breaks(env.function->breakTarget, &loop);
  const llvm::SaveAndRestore continues(env.function->continueTarget, &loop);
  checkStmt(&body);
}

} // namespace lowgo::check
