// Analyses each function after its callees. In a recursive cycle a callee that is not finished counts as
// leaking nothing, and its callers are analysed again whenever it turns out to leak more.
#include "escape/Escape.h"

#include "diagnostics/Crash.h"
#include "escape/Facts.h"
#include "escape/FunctionFlow.h"
#include "escape/Reasons.h"

#include <llvm/ADT/SetVector.h>

namespace lowgo::escape {

namespace {

class Analysis {
public:
  explicit Analysis(const ir::Module &module) : module(module) {}

  void require(ir::Function &function) {
    if (!function.isDefinedHere() || !callers.try_emplace(&function).second)
      return;
    function.summary.leaks.assign(function.parameters.size() + function.captures.size(), {});
    analyze(function);
  }

  void settle() {
    while (!stale.empty())
      analyze(*stale.pop_back_val());
  }

private:
  void analyze(ir::Function &function) {
    const diagnostics::Activity activity("analysing escapes in", function.symbol);
    auto leaks = analyzeFunction(module, function, [&](ir::Function &callee) {
      require(callee);
      if (callee.isDefinedHere())
        callers[&callee].insert(&function);
      return callee.summary.leaks;
    });
    if (leaks != function.summary.leaks) {
      function.summary.leaks = std::move(leaks);
      stale.insert_range(callers[&function]);
    }
  }

  const ir::Module &module;
  llvm::DenseMap<const ir::Function *, llvm::SmallSetVector<ir::Function *, 2>> callers;
  llvm::SetVector<ir::Function *> stale;
};

} // namespace

void analyzeEscapes(ir::Module &module) {
  Analysis analysis(module);
  for (ir::Function &function : module.functions)
    analysis.require(function);
  analysis.settle();
  if (module.journal) {
    explainAllocations(module);
    writeFactsIfAsked(module);
  }

  for (const ir::Function &function : module.functions)
    if (function.linkage == ir::Linkage::Exported)
      module.summaries.functions[function.symbol] = function.summary;
  module.summaries.usesMaps = llvm::any_of(
      module.typeCode.keys(), [](const ir::Type *type) { return type->as<types::Map>() != nullptr; });
}

} // namespace lowgo::escape
