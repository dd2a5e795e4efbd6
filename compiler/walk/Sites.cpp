#include "walk/Sites.h"

#include "abi/Counts.h"
#include "ir/Places.h"
#include "walk/Rewrites.h"

namespace lowgo::walk {

namespace {

/// A range-over-func body is part of the function around it, as far as its author knows.
ir::Decision decisionAt(const Builder &build, const ir::Function &function, llvm::StringRef statement) {
  return {function.rangeFuncOwner != nullptr ? function.rangeFuncOwner : &function, build.at.pos, statement};
}

bool isCounted(const ir::Module &module, const ir::Function &function) {
  return module.countedPackages.contains(function.package);
}

/// The address of a new abi::CountedSite.
Expr *newSite(Builder &build, const ir::Decision &decision, llvm::json::Array cases = {}) {
  static_assert(sizeof(abi::CountedSite) == 4 * sizeof(void *));
  Expr *caseCount = build.integer(cases.size());
  llvm::json::Object description = ir::describeSite(build.module, decision);
  description["cases"] = std::move(cases);
  Expr *text =
      build.string(build.module.save(llvm::formatv("{0}", llvm::json::Value(std::move(description)))));
  const Type *type = build.runtimeStruct(
      "countedSite", {{"counts", build.intType()}, {"description", text->type}, {"cases", build.intType()}});
  Expr *contents = build.make(Op::Composite, type, {build.integer(0), text, caseCount});
  return build.addressOf(build.use(build.module.newData(type, contents, /*isReadOnly=*/false)));
}

/// In the order of the runtime's counters: as in the scase array, and then any default.
llvm::json::Array describeCases(const ir::Module &module, const Select &select) {
  llvm::json::Array cases;
  for (const ir::CaseSlot &slot : slotsOf(select))
    cases.push_back(ir::describeCase(module, slot));
  if (select.defaultBody)
    cases.push_back(ir::describePlace(ir::placeOf(module, select.defaultPos)));
  return cases;
}

} // namespace

void walkSelectSite(Builder &build, const ir::Function &function, const Select &select) {
  ir::Decision decision = decisionAt(build, function, "select");
  const auto lower = [&] {
    SelectLowering lowering = walkSelectCases(build, select);
    decision.lowering = lowering.name;
    decision.why = std::move(lowering.why);
  };
  if (isCounted(build.module, function)) {
    ir::Block unused; // The counts are reported under the lowering that an ordinary build has.
    build.into(unused, lower);
    walkCountedSelect(build, select, newSite(build, decision, describeCases(build.module, select)));
  } else {
    lower();
  }
  if (build.module.journal)
    build.module.journal->decisions.push_back(std::move(decision));
}

void walkDeferSite(Builder &build, DeferWalker &defers, const ir::Stmt &statement, const Expr &thunk,
                   Expr *anchor) {
  const DeferFacts &facts = defers.facts;
  ir::Decision decision = decisionAt(build, facts.function, "defer");
  decision.lowering = nameOf(chooseDeferStrategy(facts, statement));
  defers.walkDefer(statement, thunk, anchor,
                   isCounted(build.module, facts.function) ? newSite(build, decision) : nullptr);
  if (ir::Journal *journal = build.module.journal.get()) {
    decision.why = explainDeferStrategy(facts, statement, *journal);
    journal->decisions.push_back(std::move(decision));
  }
}

} // namespace lowgo::walk
