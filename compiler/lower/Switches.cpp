// Expression switches and type switches.
#include "lower/BodyLowerer.h"

#include <map>
#include <set>

namespace lowgo::lower {

namespace {

bool fallsThrough(const syntax::CaseClause &clause) {
  for (const syntax::Stmt *last : llvm::reverse(clause.body)) {
    while (const auto *labeled = llvm::dyn_cast<syntax::LabeledStmt>(last))
      last = labeled->stmt;
    if (llvm::isa<syntax::EmptyStmt>(last))
      continue;
    const auto *branch = llvm::dyn_cast<syntax::BranchStmt>(last);
    return branch != nullptr && branch->keyword == syntax::Token::Fallthrough;
  }
  return false;
}

/// The position of `text` among the sorted `strings`, or their number if it is none of them.
Expr *searchStrings(ir::Builder &build, Expr *strings, Expr *text) {
  Expr *count = build.integer(strings->operands.size());
  Expr *table = build.use(build.module.newData(strings->type, strings, /*isReadOnly=*/true));
  Expr *low = build.declare("low", build.intType());
  Expr *high = build.declare("high", build.intType(), build.integer(strings->operands.size() - 1));
  build.loop([&](ir::Label *loop) {
    build.breakUnless(build.compare(Op::Less, low, high), loop);
    Expr *middle = build.temporary(build.binary(Op::Shr, build.binary(Op::Add, low, high), build.integer(1)));
    build.ifThen(
        build.compare(Op::Less, build.index(table, middle, /*checked=*/false), text),
        [&] { build.assign(low, build.binary(Op::Add, middle, build.integer(1))); },
        [&] { build.assign(high, middle); });
  });
  build.ifThen(build.compare(Op::NotEqual, build.index(table, low, /*checked=*/false), text),
               [&] { build.assign(low, count); });
  return low;
}

} // namespace

/// An if-else chain over the clauses from number `from` on, which ends in the default.
void BodyLowerer::firstMatch(syntax::List<syntax::CaseClause> clauses, size_t from,
                             llvm::function_ref<Expr *(const syntax::Expr &)> matches,
                             llvm::function_ref<void(size_t)> body) {
  const auto isDefault = [](const syntax::CaseClause *clause) { return clause->values.empty(); };
  if (from == clauses.size()) {
    if (const auto *fallback = llvm::find_if(clauses, isDefault); fallback != clauses.end())
      body(fallback - clauses.begin());
    return;
  }
  if (isDefault(clauses[from])) {
    firstMatch(clauses, from + 1, matches, body);
    return;
  }
  const At at(build, clauses[from]->pos);
  Expr *condition = matches(*clauses[from]->values.front());
  for (const syntax::Expr *value : clauses[from]->values.drop_front())
    condition = build.shortCircuit(Op::OrElse, condition, [&] { return matches(*value); });
  build.ifThen(condition, [&] { body(from); }, [&] { firstMatch(clauses, from + 1, matches, body); });
}

void BodyLowerer::lowerClauseBody(const syntax::SwitchStmt &statement, size_t clause) {
  const auto entryOf = [&](size_t index) {
    ir::Label *&label = labels[statement.clauses[index]];
    return label = label != nullptr ? label : package.module.newLabel("next");
  };
  if (clause > 0 && fallsThrough(*statement.clauses[clause - 1]))
    build.emit(Action::Label, entryOf(clause));
  lowerStmts(statement.clauses[clause]->body);
  if (fallsThrough(*statement.clauses[clause]))
    build.emit(Action::Goto, entryOf(clause + 1));
}

/// Leaves a switch on distinct integer constants to LLVM. Returns false if this is not one.
bool BodyLowerer::switchOnConstants(const syntax::SwitchStmt &statement, Expr *tag) {
  if (!tag->type->isInteger())
    return false;
  std::set<std::uint64_t> seen;
  for (const syntax::CaseClause *clause : statement.clauses)
    for (const syntax::Expr *value : clause->values)
      if (value->constant == nullptr || !seen.insert(lowerInteger(*value)->integer).second)
        return false;

  dispatch(statement, tag, [&](size_t clause) {
    const auto constant = [&](const syntax::Expr *value) {
      return lowerConstant(*value->constant, tag->type);
    };
    return llvm::map_to_vector<4>(statement.clauses[clause]->values, constant);
  });
  return true;
}

/// A chain of very many string constants is slow to compile and to run, so they are searched in a table.
/// Returns false if this is not such a switch.
bool BodyLowerer::switchOnManyStrings(const syntax::SwitchStmt &statement, Expr *tag) {
  constexpr size_t maxChained = 128;
  if (!tag->type->isString())
    return false;
  std::map<llvm::StringRef, size_t> clauseOf;
  for (const auto [index, clause] : llvm::enumerate(statement.clauses))
    for (const syntax::Expr *value : clause->values)
      if (value->constant == nullptr || !clauseOf.emplace(value->constant->asString(), index).second)
        return false;
  if (clauseOf.size() <= maxChained)
    return false;

  Values strings;
  std::vector<Values> positions(statement.clauses.size());
  for (const auto &[text, clause] : clauseOf) {
    positions[clause].push_back(build.integer(strings.size()));
    strings.push_back(build.string(text, tag->type));
  }
  Expr *position = searchStrings(build, arrayOf(strings, tag->type), build.stable(tag));
  dispatch(statement, position, [&](size_t clause) { return positions[clause]; });
  return true;
}

void BodyLowerer::dispatch(const syntax::SwitchStmt &statement, Expr *value,
                           llvm::function_ref<Values(size_t)> constantsOf) {
  build.into(build.emit(Action::Switch, value)->body, [&] {
    for (const auto [index, clause] : llvm::enumerate(statement.clauses)) {
      build.at.pos = clause->pos;
      build.into(build.emit(Action::Case, nullptr, constantsOf(index))->body,
                 [&] { lowerClauseBody(statement, index); });
    }
  });
}

void BodyLowerer::lower(const syntax::SwitchStmt &statement) {
  lowerStmt(statement.init);
  Expr *tag = statement.tag != nullptr ? lowerExpr(*statement.tag) : nullptr;
  breakable(statement, [&] {
    if (tag != nullptr && (switchOnConstants(statement, tag) || switchOnManyStrings(statement, tag)))
      return;
    tag = tag != nullptr ? build.stable(tag) : nullptr;
    const auto matches = [&](const syntax::Expr &expr) {
      Expr *value = lowerExpr(expr);
      if (tag == nullptr && value->type->isBoolean())
        return build.convert(value, build.boolType());
      return comparison(Op::Equal, tag != nullptr ? tag : build.boolean(true), value);
    };
    const auto isFallingDefault = [](const syntax::CaseClause *clause) {
      return clause->values.empty() && fallsThrough(*clause);
    };
    if (llvm::none_of(statement.clauses, isFallingDefault)) {
      firstMatch(statement.clauses, 0, matches, [&](size_t clause) { lowerClauseBody(statement, clause); });
      return;
    }
    // The chain would put the default after the clause that it falls into, and defers rely on source order.
    Expr *chosen = build.declare("clause", build.intType());
    firstMatch(statement.clauses, 0, matches,
               [&](size_t clause) { build.assign(chosen, build.integer(clause)); });
    dispatch(statement, chosen, [&](size_t clause) { return Values{build.integer(clause)}; });
  });
}

void BodyLowerer::lower(const syntax::TypeSwitchStmt &statement) {
  lowerStmt(statement.init);
  Expr *interface = build.stable(lowerExpr(*statement.operand));
  Expr *matched = nullptr;
  const auto matches = [&](const syntax::Expr &type) {
    if (type.isNil)
      return build.isZero(build.field(interface, ir::Tab));
    Expr *holds = nullptr;
    std::tie(holds, matched) = testType(interface, typeOf(type));
    return holds;
  };
  const auto body = [&](size_t index) {
    const syntax::CaseClause &clause = *statement.clauses[index];
    if (clause.variable != nullptr) {
      const bool hasOneType = clause.values.size() == 1 && !clause.values.front()->isNil;
      build.emit(Action::Declare, hasOneType ? matched : interface, build.use(newVariable(*clause.variable)));
    }
    lowerStmts(clause.body);
  };
  breakable(statement, [&] { firstMatch(statement.clauses, 0, matches, body); });
}

} // namespace lowgo::lower
