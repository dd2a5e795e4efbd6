#include "walk/DeferRules.h"

#include "diagnostics/Counted.h"
#include "ir/Traverse.h"

#include <llvm/Support/FormatVariadic.h>

namespace lowgo::walk {

namespace {

constexpr size_t deferBitCount = 8;
constexpr size_t maxExitCalls = 15;

using diagnostics::counted;
using ir::Explanation;

struct DeferSite {
  const DeferFacts &facts;
  const ir::Stmt &statement;
};

struct DeferRule {
  DeferStrategy strategy;
  bool (*applies)(const DeferSite &);
  Explanation (*explain)(const DeferSite &, const ir::Journal &);
  bool isGcRule = true;
};

size_t exitCalls(const DeferFacts &facts) { return facts.returns.size() * facts.defers.size(); }

std::string product(const DeferFacts &facts) {
  return llvm::formatv("{0} x {1} = {2}", counted(facts.returns.size(), "return"),
                       counted(facts.defers.size(), "defer"), exitCalls(facts));
}

/// Whether `rest` can only end by returning.
bool alwaysReturns(const ir::Block &rest) {
  bool mayJump = false;
  ir::forEachStmt(rest, [&](const ir::Stmt &statement) {
    mayJump |= statement.label != nullptr && statement.at.inlinedAt == nullptr;
  });
  return !mayJump && rest.back()->action == ir::Action::Return;
}

/// Whether a defer in a loop is in fact reached at most once.
bool isFollowedByReturn(const DeferSite &site) {
  bool isFollowed = false;
  ir::forEachStmt(site.facts.function.body, [&](const ir::Stmt &outer) {
    for (const ir::Block *block : {&outer.body, &outer.otherwise})
      if (const auto found = llvm::find(*block, &site.statement); found != block->end())
        isFollowed = alwaysReturns({found, block->end()});
  });
  return isFollowed && site.facts.function.rangeFuncOwner == nullptr;
}

Explanation explainLoop(const DeferSite &site, const ir::Journal & /*journal*/) {
  return {"it is in a loop, so it can run many times in one call",
          {{site.statement.enclosingLoop, "this repeats it"}},
          isFollowedByReturn(site)
              ? "a return follows, so it never does repeat: move it and the rest of its block into a "
                "function of their own"
              : "if the call may run at the end of each iteration, move the loop's body into a function of "
                "its own; if not, collect the work in a slice and defer one call before the loop"};
}

Explanation explainOrder(const DeferSite &site, const ir::Journal & /*journal*/) {
  return {"it must keep its order with a defer that is in a loop",
          {{site.facts.repeatingDefer, "this defer is in a loop"}},
          "move the defer that is in a loop into another function"};
}

Explanation explainCount(const DeferSite &site, const ir::Journal & /*journal*/) {
  const auto &defers = site.facts.defers;
  return {
      llvm::formatv("the function has {0} defers, and deferBits has {1} bits", defers.size(), deferBitCount),
      {{defers[deferBitCount], "this is the first defer without a bit"}},
      llvm::formatv("get down to {0} defers: join some in one func literal, or split the function",
                    deferBitCount)};
}

Explanation explainProduct(const DeferSite &site, const ir::Journal & /*journal*/) {
  const DeferFacts &facts = site.facts;
  const size_t returnsAllowed = maxExitCalls / facts.defers.size();
  const size_t defersAllowed = maxExitCalls / facts.returns.size();
  std::string advice = "get down to " + counted(returnsAllowed, "return") +
                       " by moving the code that returns into a function of its own";
  if (defersAllowed > 0)
    advice += ", or to " + counted(defersAllowed, "defer") + " by joining some in one func literal";
  return {llvm::formatv("{0}, over {1}", product(facts), maxExitCalls),
          {{facts.returns[returnsAllowed], "this is the first return too many"}},
          advice};
}

Explanation explainUnoptimized(const DeferSite & /*site*/, const ir::Journal & /*journal*/) {
  return {"optimisation is off", {}, "build without -N or -O0"};
}

Explanation explainHeapResult(const DeferSite &site, const ir::Journal &journal) {
  const ir::Variable &result = *site.facts.resultOnHeap;
  return {llvm::formatv("the result {0} moved to the heap, since {1}", result.name, result.escape.cause),
          journal.escapePaths.lookup(&result.escape),
          llvm::formatv("let a local variable escape in place of {0}, and return its value", result.name)};
}

Explanation explainExit(const DeferSite &site, const ir::Journal & /*journal*/) {
  return {"the function calls os.Exit, which skips the deferred calls",
          {{site.facts.function.exitCall, "the deferred calls never run after this"}},
          "return the status and call os.Exit in the caller, so that the deferred calls run too"};
}

Explanation explainOpenCoding(const DeferSite &site, const ir::Journal & /*journal*/) {
  return {llvm::formatv("no defer is in a loop, and {0}, within {1}", product(site.facts), maxExitCalls)};
}

using enum DeferStrategy;

/// In order of precedence. The last rule always applies.
constexpr DeferRule deferRules[] = {
    {Heap, [](const DeferSite &site) { return site.statement.enclosingLoop.isValid(); }, explainLoop},
    {Stack, [](const DeferSite &site) { return site.facts.repeatingDefer.isValid(); }, explainOrder},
    {Stack, [](const DeferSite &site) { return site.facts.defers.size() > deferBitCount; }, explainCount},
    {Stack, [](const DeferSite &site) { return exitCalls(site.facts) > maxExitCalls; }, explainProduct},
    {Stack, [](const DeferSite &site) { return !site.facts.optimize; }, explainUnoptimized},
    {Stack, [](const DeferSite &site) { return site.facts.resultOnHeap != nullptr; }, explainHeapResult},
    {Stack, [](const DeferSite &site) { return site.facts.function.exitCall.isValid(); }, explainExit,
     /*isGcRule=*/false},
    {OpenCoded, [](const DeferSite &) { return true; }, explainOpenCoding},
};

const DeferRule &chooseRule(const DeferSite &site) {
  return *llvm::find_if(deferRules, [&](const DeferRule &rule) { return rule.applies(site); });
}

} // namespace

llvm::StringRef nameOf(DeferStrategy strategy) {
  switch (strategy) {
  case OpenCoded: return "open-coded";
  case Stack: return "deferprocStack";
  case Heap: return "deferproc";
  }
  llvm_unreachable("every strategy has a name");
}

DeferFacts::DeferFacts(const ir::Function &function, bool optimize)
    : function(function), optimize(optimize), repeatingDefer(function.rangeFuncDefer) {
  ir::forEachStmt(function.body, [&](const ir::Stmt &statement) {
    if (statement.action == ir::Action::Return)
      returns.push_back(statement.at.pos);
    // A defer with an anchor belongs to the function around this range-over-func body.
    if (statement.action != ir::Action::Defer || !statement.targets.empty())
      return;
    defers.push_back(statement.at.pos);
    if (statement.enclosingLoop.isValid() && !repeatingDefer.isValid())
      repeatingDefer = statement.at.pos;
  });
  for (const ir::Variable *result : llvm::reverse(function.results))
    if (result->escape)
      resultOnHeap = result;
}

DeferStrategy chooseDeferStrategy(const DeferFacts &facts, const ir::Stmt &defer) {
  return chooseRule({facts, defer}).strategy;
}

Explanation explainDeferStrategy(const DeferFacts &facts, const ir::Stmt &defer, const ir::Journal &journal) {
  const DeferSite site{facts, defer};
  const DeferRule &chosen = chooseRule(site);
  Explanation why = chosen.explain(site, journal);
  if (!chosen.isGcRule)
    why.reason += "; gc would open-code it";
  for (const DeferRule &other : deferRules)
    if (&other != &chosen && other.strategy == chosen.strategy && other.applies(site))
      why.otherReasons.push_back(other.explain(site, journal).reason);
  return why;
}

} // namespace lowgo::walk
