// Statement lists, conditions and branches. As in gc, code that a constant condition rules out is dropped
// here, so it counts for nothing in escape analysis or the defer rules.
#include "lower/BodyLowerer.h"
#include "lower/Scopes.h"

#include <llvm/ADT/TypeSwitch.h>
#include <llvm/Support/SaveAndRestore.h>

namespace lowgo::lower {

using syntax::Token;

namespace {

/// The condition's value, if no run can change it. It may still have effects.
std::optional<bool> knownValue(const syntax::Expr &condition) {
  if (condition.constant != nullptr)
    return condition.constant->asBool();
  const auto *binary = llvm::dyn_cast<syntax::BinaryExpr>(syntax::unparen(&condition));
  if (binary == nullptr || (binary->op != Token::AndAnd && binary->op != Token::OrOr))
    return std::nullopt;
  const bool decisive = binary->op == Token::OrOr;
  if (knownValue(*binary->left) == decisive || knownValue(*binary->right) == decisive)
    return decisive;
  return std::nullopt;
}

bool isPanicCall(const syntax::Expr &expr) {
  const auto *call = llvm::dyn_cast<syntax::CallExpr>(syntax::unparen(&expr));
  return call != nullptr && syntax::unparen(call->callee)->builtin == syntax::Builtin::Panic;
}

/// Whether the statement after this one can only be reached by a goto.
bool neverFallsThrough(const syntax::Stmt *stmt) {
  using namespace syntax;
  if (stmt == nullptr)
    return false;
  return llvm::TypeSwitch<const Stmt *, bool>(stmt)
      .Case([](const ReturnStmt *) { return true; })
      .Case([](const BranchStmt *branch) { return branch->keyword == Token::Goto; })
      .Case([](const ExprStmt *statement) { return isPanicCall(*statement->expr); })
      .Case([](const BlockStmt *block) {
        return !block->stmts.empty() && neverFallsThrough(block->stmts.back());
      })
      .Case([](const IfStmt *conditional) {
        const std::optional<bool> known = knownValue(*conditional->condition);
        return known && neverFallsThrough(*known ? conditional->then : conditional->otherwise);
      })
      .Default(false);
}

} // namespace

void BodyLowerer::lowerStmts(syntax::List<syntax::Stmt> stmts) {
  const auto *afterLabels =
      std::find_if(stmts.rbegin(), stmts.rend(), llvm::IsaPred<syntax::LabeledStmt>).base();
  for (const auto *stmt = stmts.begin(); stmt != stmts.end(); ++stmt) {
    lowerStmt(*stmt);
    if (stmt >= afterLabels && neverFallsThrough(*stmt))
      break;
  }
}

void BodyLowerer::lowerStmt(const syntax::Stmt *stmt) {
  using namespace syntax;
  if (stmt == nullptr)
    return;
  const At at(build, stmt->pos);
  const llvm::SaveAndRestore outerScope(scope, opensScope(*stmt) ? stmt : scope);
  llvm::TypeSwitch<const Stmt *>(stmt)
      .Case([&](const BlockStmt *block) { lowerStmts(block->stmts); })
      .Case([&](const SendStmt *send) { build.evaluate(lowerSend(*send)); })
      .Case([&](const BranchStmt *statement) {
        if (statement->keyword != Token::Fallthrough)
          branch({statement->keyword, statement->target});
      })
      .Case([&](const IncDecStmt *step) {
        update(*step->target, step->op,
               [&] { return lowerConstant(types::Constant::ofInt(1), typeOf(*step->target)); });
      })
      .Case([&](const DeclStmt *group) {
        for (const Decl *decl : group->decls)
          if (const auto *variable = llvm::dyn_cast<VarDecl>(decl))
            lower(*variable);
      })
      .Case<ExprStmt, LabeledStmt, AssignStmt, GoStmt, DeferStmt, ReturnStmt, IfStmt, ForStmt, RangeStmt,
            SwitchStmt, TypeSwitchStmt, SelectStmt>([&](const auto *node) { lower(*node); });
}

void BodyLowerer::lower(const syntax::ExprStmt &statement) {
  Expr *value = lowerEffect(*statement.expr);
  if (keepsResults)
    keepAlive(build.temporaries(value));
  else
    build.evaluate(value);
}

void BodyLowerer::keepAlive(ir::Exprs values) {
  for (Expr *value : values)
    build.evaluate(build.intrinsic(ir::Intrinsic::keepAlive, build.noValue(), value));
}

void BodyLowerer::lower(const syntax::IfStmt &conditional) {
  lowerStmt(conditional.init);
  Expr *condition = lowerExpr(*conditional.condition);
  if (const std::optional<bool> known = knownValue(*conditional.condition)) {
    if (!condition->isConstant())
      build.evaluate(condition);
    lowerStmt(*known ? conditional.then : conditional.otherwise);
    return;
  }
  build.ifThen(condition, [&] { lowerStmt(conditional.then); }, [&] { lowerStmt(conditional.otherwise); });
}

void BodyLowerer::lower(const syntax::ReturnStmt &statement) {
  if (!statement.values.empty()) {
    const BodyLowerer &owner = writtenFunction();
    llvm::SmallVector<Target, 2> results;
    for (ir::Variable *result : owner.function.results)
      results.push_back({build.use(reach(owner, result))});
    assignFrom(results, statement.values);
  }
  branch({Token::Return});
}

ir::Label *BodyLowerer::labelOf(const syntax::Stmt &target) {
  ir::Label *&label = labels[&target];
  if (label == nullptr) {
    const auto *labeled = llvm::dyn_cast<syntax::LabeledStmt>(&target);
    label = package.module.newLabel(labeled != nullptr ? labeled->label->text : "done");
  }
  return label;
}

void BodyLowerer::lower(const syntax::LabeledStmt &labeled) {
  if (labeled.isGotoTarget)
    placedLabels.insert(build.emit(Action::Label, labelOf(labeled))->label);
  lowerStmt(labeled.stmt);
}

void BodyLowerer::breakable(const syntax::Stmt &statement, ir::Fill body) {
  body();
  if (ir::Label *end = labels.lookup(&statement))
    build.emit(Action::Label, end);
}

void BodyLowerer::branch(Branch where) {
  if (leavesFuncLoop(where)) {
    leaveFuncLoop(where);
  } else if (where.keyword == Token::Return) {
    build.emit(Action::Return);
  } else if (llvm::isa<syntax::ForStmt, syntax::RangeStmt>(where.target)) {
    build.emit(where.keyword == Token::Break ? Action::Break : Action::Continue, labelOf(*where.target));
  } else {
    ir::Label *label = build.emit(Action::Goto, labelOf(*where.target))->label;
    if (placedLabels.contains(label))
      label->loopsFrom = build.at.pos;
  }
}

} // namespace lowgo::lower
