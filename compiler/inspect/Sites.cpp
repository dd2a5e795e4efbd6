#include "inspect/Sites.h"

#include "diagnostics/Counted.h"
#include "ir/Names.h"
#include "source/FileSet.h"

#include <llvm/ADT/StringExtras.h>

#include <set>

namespace lowgo::inspect {

namespace {

constexpr Lowering allLowerings[] = {
    {"select", "none", Cost::Low, "only the default's body"},
    {"select", "block", Cost::Low, "parks for ever"},
    {"select", "selectnbsend", Cost::Low, "one try at a send"},
    {"select", "selectnbrecv", Cost::Low, "one try at a receive"},
    {"select", "chansend1", Cost::Low, "a plain send"},
    {"select", "chanrecv1", Cost::Low, "a plain receive"},
    {"select", "chanrecv2", Cost::Low, "a plain receive with ok"},
    {"select", "selectgo", Cost::Middle, "the runtime chooses among the cases"},
    {"defer", "open-coded", Cost::Low, "a bit in the frame, and a direct call at each exit"},
    {"defer", "deferprocStack", Cost::Middle, "a record in the frame"},
    {"defer", "deferproc", Cost::High, "a heap-allocated record, from a pool"},
    {allocationStatement, "heap", Cost::High, "memory from the collected heap"},
};

} // namespace

llvm::ArrayRef<Lowering> lowerings() { return allLowerings; }

bool Filter::accepts(const ir::Decision &decision) const {
  const bool namesStatement = llvm::is_contained(statements, decision.statement);
  const bool namesLowering = llvm::is_contained(lowerings, decision.lowering);
  const bool isWanted =
      decision.statement != allocationStatement || withAllocations || namesStatement || namesLowering;
  return isWanted && (statements.empty() || namesStatement) && (lowerings.empty() || namesLowering) &&
         ir::matchesFilter(*decision.function, function);
}

bool namesInstance(llvm::StringRef function) { return function.contains('[') && !function.contains("[...]"); }

std::vector<Site> findSites(llvm::ArrayRef<const ir::Module *> modules, const Filter &filter) {
  // Instances of a generic function repeat its statements, and several packages may make the same instance.
  using Key = std::tuple<llvm::StringRef, source::Pos, llvm::StringRef, llvm::StringRef>;
  std::set<Key> seen;
  std::vector<Site> sites;
  for (const ir::Module *module : modules) {
    std::map<Key, Site> ordered;
    for (const ir::Decision &decision : module->journal->decisions) {
      const bool isOwn = decision.function->package == &module->package;
      if ((!isOwn && !namesInstance(filter.function)) || !filter.accepts(decision))
        continue;
      const Key key{module->files.fileOf(decision.pos)->name(), decision.pos, decision.lowering,
                    decision.why.reason};
      if (seen.insert(key).second)
        ordered.try_emplace(key, Site{module, &decision});
    }
    llvm::append_range(sites, llvm::make_second_range(ordered));
  }
  return sites;
}

std::vector<std::string> summarize(llvm::ArrayRef<Site> sites) {
  llvm::MapVector<llvm::StringRef, std::pair<size_t, std::vector<std::string>>> statements;
  for (const Lowering &lowering : allLowerings) {
    const size_t count =
        llvm::count_if(sites, [&](const Site &site) { return site.decision->lowering == lowering.name; });
    if (count == 0)
      continue;
    auto &[total, parts] = statements[lowering.statement];
    total += count;
    parts.push_back(std::to_string(count) + " " + lowering.name.str());
  }
  std::vector<std::string> lines;
  for (const auto &[statement, tally] : statements)
    lines.push_back(
        diagnostics::counted(tally.first, statement) +
        (statement == allocationStatement ? " on the heap" : ": " + llvm::join(tally.second, ", ")));
  return lines;
}

} // namespace lowgo::inspect
