#include "walk/DeferRules.h"

#include "ir/Traverse.h"

#include <llvm/Support/FormatVariadic.h>

namespace lowgo::walk {

namespace {

constexpr size_t deferBitCount = 8;
constexpr size_t maxExitCalls = 15;

struct DeferSite : DeferFacts {
  source::Pos enclosingLoop;
};

struct Explanation {
  std::string reason;
  source::Pos blame;
};

struct DeferRule {
  DeferStrategy strategy;
  bool (*applies)(const DeferSite &);
  Explanation (*explain)(const DeferSite &);
};

std::string counted(size_t count, llvm::StringRef noun) {
  return llvm::formatv("{0} {1}{2}", count, noun, count == 1 ? "" : "s");
}

std::string product(const DeferFacts &facts) {
  return llvm::formatv("{0} x {1} = {2}", counted(facts.returns, "return"), counted(facts.defers, "defer"),
                       facts.returns * facts.defers);
}

using enum DeferStrategy;

/// In order of precedence. The last rule always applies. gc has all but the one about os.Exit.
constexpr DeferRule deferRules[] = {
    {Heap, [](const DeferSite &site) { return site.enclosingLoop.isValid(); },
     [](const DeferSite &site) {
       return Explanation{"it is in a loop, so it can run many times in one call", site.enclosingLoop};
     }},
    {Stack, [](const DeferSite &site) { return site.repeatingDefer.isValid(); },
     [](const DeferSite &site) {
       return Explanation{"it must keep its order with a defer that is in a loop", site.repeatingDefer};
     }},
    {Stack, [](const DeferSite &site) { return site.defers > deferBitCount; },
     [](const DeferSite &site) {
       return Explanation{llvm::formatv("the function has {0} defers, and deferBits has {1} bits",
                                        site.defers, deferBitCount)};
     }},
    {Stack, [](const DeferSite &site) { return site.returns * site.defers > maxExitCalls; },
     [](const DeferSite &site) {
       return Explanation{llvm::formatv("{0}, over {1}", product(site), maxExitCalls)};
     }},
    {Stack, [](const DeferSite &site) { return !site.optimize; },
     [](const DeferSite &) { return Explanation{"optimisation is off"}; }},
    {Stack, [](const DeferSite &site) { return site.resultOnHeap != nullptr; },
     [](const DeferSite &site) {
       const ir::Variable &result = *site.resultOnHeap;
       return Explanation{
           llvm::formatv("the result {0} moved to the heap, since {1}", result.name, result.escape.cause),
           result.escape.where};
     }},
    {Stack, [](const DeferSite &site) { return site.function.exitCall.isValid(); },
     [](const DeferSite &site) {
       return Explanation{"the function calls os.Exit, which skips the deferred calls; gc would open-code it",
                          site.function.exitCall};
     }},
    {OpenCoded, [](const DeferSite &) { return true; },
     [](const DeferSite &site) {
       return Explanation{
           llvm::formatv("no defer is in a loop, and {0}, within {1}", product(site), maxExitCalls)};
     }},
};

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
      ++returns;
    // A defer with an anchor belongs to the function around this range-over-func body.
    if (statement.action != ir::Action::Defer || !statement.targets.empty())
      return;
    ++defers;
    if (statement.enclosingLoop.isValid() && !repeatingDefer.isValid())
      repeatingDefer = statement.at.pos;
  });
  for (const ir::Variable *result : llvm::reverse(function.results))
    if (result->escape)
      resultOnHeap = result;
}

DeferChoice chooseDeferStrategy(const DeferFacts &facts, source::Pos enclosingLoop) {
  const DeferSite site{facts, enclosingLoop};
  const DeferRule &rule = *llvm::find_if(deferRules, [&](const DeferRule &row) { return row.applies(site); });
  auto [reason, blame] = rule.explain(site);
  return {rule.strategy, std::move(reason), blame};
}

} // namespace lowgo::walk
