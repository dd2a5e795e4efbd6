#include "inspect/CountsReport.h"

#include "diagnostics/Counted.h"

#include <llvm/ADT/StringExtras.h>

namespace lowgo::inspect {

using diagnostics::counted;

namespace {

std::string spellDuration(std::uint64_t nanoseconds) {
  constexpr std::pair<double, const char *> units[] = {{1e9, "s"}, {1e6, "ms"}, {1e3, "µs"}};
  for (const auto &[size, name] : units)
    if (const double amount = static_cast<double>(nanoseconds) / size; amount >= 1)
      return llvm::formatv("{0:f1}{1}", amount, name);
  return std::to_string(nanoseconds) + "ns";
}

std::string describeOutcome(const CaseCounts &counts, abi::CaseOutcome outcome) {
  const bool isSend = counts.direction == "send";
  switch (outcome) {
  case abi::CaseOutcome::Partner: return isSend ? "to a waiting receiver" : "from a waiting sender";
  case abi::CaseOutcome::Buffer: return isSend ? "into the buffer" : "from the buffer";
  case abi::CaseOutcome::Closed: return isSend ? "on a closed channel" : "from a closed channel";
  case abi::CaseOutcome::Default: return "with no case ready";
  case abi::CaseOutcome::Parked: return "after parking for " + spellDuration(counts.parkedNanoseconds);
  }
  llvm_unreachable("every outcome has words");
}

std::string describeSelect(const SiteCounts &site) {
  std::string text = "ran " + counted(site.reached, "time");
  if (site.parkedNanoseconds() > 0)
    text += ", parked for " + spellDuration(site.parkedNanoseconds());
  std::uint64_t finished = 0;
  for (const CaseCounts &counts : site.cases)
    finished += llvm::sum_of(counts.wins);
  if (finished < site.reached)
    text += llvm::formatv(", with {0} still waiting at exit", site.reached - finished);
  return text;
}

std::string describeDefer(const SiteCounts &site) {
  std::string text = "ran " + counted(site.reached, "time") + ", with at most " +
                     counted(site.mostPending, site.lowering == "open-coded" ? "call" : "record") +
                     " pending";
  if (site.pending > 0)
    text += ", and " + counted(site.pending, "call") + " never made";
  return text;
}

/// Names the site for which `measure` is largest, if there is a choice.
void printLargest(Terminal &terminal, const Counts &counts, llvm::StringRef title,
                  llvm::function_ref<std::uint64_t(const SiteCounts &)> measure) {
  const auto sites = llvm::make_second_range(counts);
  if (llvm::count_if(sites, measure) < 2)
    return;
  const SiteCounts &largest = *llvm::max_element(
      sites, [&](const SiteCounts &left, const SiteCounts &right) { return measure(left) < measure(right); });
  terminal.printLine(title + ": " + terminal.spell(largest.place) + ", which " + describeTotal(largest));
}

} // namespace

std::string describeTotal(const SiteCounts &site) {
  return site.statement == "select" ? describeSelect(site) : describeDefer(site);
}

std::string describeWins(const CaseCounts &counts) {
  std::vector<std::string> parts;
  for (const auto [outcome, wins] : llvm::enumerate(counts.wins))
    if (wins > 0)
      parts.push_back(std::to_string(wins) + " " +
                      describeOutcome(counts, static_cast<abi::CaseOutcome>(outcome)));
  return parts.empty() ? "never won"
                       : "won " + counted(llvm::sum_of(counts.wins), "time") + ": " + llvm::join(parts, ", ");
}

std::vector<std::string> describeCases(const SiteCounts &site) {
  std::vector<CaseCounts> cases = site.cases;
  std::ranges::sort(cases, {}, &CaseCounts::place);
  std::vector<std::string> lines;
  lines.reserve(cases.size());
  for (const CaseCounts &counts : cases)
    lines.push_back(
        llvm::formatv("line {0}: {1}  {2}", counts.place.line, counts.place.source, describeWins(counts)));
  return lines;
}

void printCounts(Terminal &terminal, const Counts &counts) {
  for (const SiteCounts &site : llvm::make_second_range(counts)) {
    terminal.printAt(site.place, site.lowering, describeTotal(site));
    for (const std::string &line : describeCases(site))
      terminal.printIndented(line);
  }
  printLargest(terminal, counts, "most often", std::mem_fn(&SiteCounts::reached));
  printLargest(terminal, counts, "longest parked", std::mem_fn(&SiteCounts::parkedNanoseconds));
  printLargest(terminal, counts, "most pending", std::mem_fn(&SiteCounts::mostPending));
}

} // namespace lowgo::inspect
