// `lowgo explain`: its flags, and which report they ask for.
#include "inspect/Explain.h"

#include "driver/commands/Inspect.h"
#include "driver/commands/Outputs.h"
#include "driver/pipeline/Generate.h"
#include "inspect/Page.h"
#include "ir/Printer.h"
#include "packages/Paths.h"

#include "diagnostics/Counted.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace lowgo::driver {
namespace {

using Modules = llvm::ArrayRef<const ir::Module *>;
using Sites = llvm::ArrayRef<inspect::Site>;

/// A flag whose value is a list of some of the `column` of the table of lowerings.
void addNames(Flags &flags, const std::string &flag, const std::string &help,
              llvm::StringRef inspect::Lowering::*column, std::vector<std::string> &names) {
  llvm::SetVector<llvm::StringRef> choices;
  for (const inspect::Lowering &lowering : inspect::lowerings())
    choices.insert(lowering.*column);
  flags.addList(flag, help, [choices, &names](const std::string &name) -> llvm::Error {
    if (!choices.contains(name))
      return llvm::createStringError(name + " is not one of " + llvm::join(choices, ", "));
    names.push_back(name);
    return llvm::Error::success();
  });
}

std::string helpOnLowerings() {
  std::string text = "Lowerings:";
  for (const inspect::Lowering &lowering : inspect::lowerings())
    text += llvm::formatv("\n  {0} ({1}): {2}", lowering.name, lowering.statement, lowering.meaning);
  return text;
}

llvm::Expected<inspect::Counts> loadCounts(const std::string &path) {
  if (path.empty())
    return inspect::Counts();
  auto file = llvm::MemoryBuffer::getFile(path);
  auto counts = file ? inspect::readCounts((*file)->getBuffer()) : llvm::errorCodeToError(file.getError());
  return counts ? std::move(counts) : llvm::createFileError(path, counts.takeError());
}

/// Counts for code that has since changed would otherwise read as "never ran".
void warnOfStaleCounts(Modules modules, const inspect::Counts &counts, const std::string &path) {
  llvm::StringSet<> packages;
  for (const ir::Module *module : modules)
    packages.insert(module->package.path);
  inspect::Counts unmatched = counts;
  for (const inspect::Site &site : inspect::findSites(modules, {}))
    unmatched.erase(ir::placeOf(*site.module, site.decision->pos));
  const size_t stale =
      llvm::count_if(llvm::make_second_range(unmatched), [&](const inspect::SiteCounts &site) {
        return packages.contains(site.package) && !llvm::StringRef(site.place.file).ends_with("_test.go");
      });
  if (stale > 0)
    llvm::errs() << "lowgo: warning: " << path << " has counts for " << diagnostics::counted(stale, "site")
                 << " that the source no longer has; run with --stats-file again\n";
}

void printJson(Sites sites) {
  for (const inspect::Site &site : sites) {
    llvm::json::OStream json(llvm::outs());
    json.object([&] { inspect::writeSiteMembers(json, site); });
    llvm::outs() << '\n';
  }
}

void printText(const Request &request, Modules modules, Sites sites, const inspect::Counts &counts) {
  inspect::Terminal terminal(llvm::outs(), packages::absolute("."));
  if (request.inspect.page.empty())
    for (const inspect::Site &site : sites)
      inspect::printSite(terminal, site, counts);
  for (const std::string &line : inspect::summarize(sites))
    terminal.printLine(line);

  const size_t shown = llvm::count_if(sites, [](const inspect::Site &site) {
    return site.decision->statement != inspect::allocationStatement;
  });
  const size_t all = inspect::findSites(modules, {}).size();
  if (all > shown)
    terminal.printLine(
        llvm::formatv("the filters leave out {0} of {1} selects and defers", all - shown, all));
  else if (sites.empty())
    terminal.printLine("there is no select or defer");
}

/// The filters by statement and lowering hide nothing from this.
llvm::Error refuseDenied(const Request &request, Modules modules) {
  if (request.inspect.denied.empty())
    return llvm::Error::success();
  const auto denied =
      inspect::findSites(modules, {.lowerings = request.inspect.denied, .function = request.function});
  if (denied.empty())
    return llvm::Error::success();
  llvm::outs().flush();
  inspect::Terminal terminal(llvm::errs(), packages::absolute("."));
  for (const auto &[module, decision] : denied)
    terminal.printLine(terminal.spell(ir::placeOf(*module, decision->pos)) + ": " + decision->lowering +
                       " is denied: " + decision->why.reason);
  return llvm::createStringError("--deny found " + diagnostics::counted(denied.size(), "site"));
}

bool isPage(llvm::StringRef text) { return text.starts_with_insensitive("<!doctype html"); }

} // namespace

void addExplainFlags(Flags &flags) {
  InspectRequest &asked = flags.request.inspect;
  addNames(flags, "statement", "Show only select, defer or allocation", &inspect::Lowering::statement,
           asked.statements);
  addNames(flags, "lowering", "Show only these lowerings", &inspect::Lowering::name, asked.lowerings);
  flags.addValue("func", "Show only this function and its closures, as f or T.m", flags.request.function);
  flags.addSwitch("allocations", "Explain heap allocations too", asked.withAllocations);
  addNames(flags, "deny", "Exit with 1 if a site has one of these lowerings", &inspect::Lowering::name,
           asked.denied);
  flags.addSwitch("json", "Print a JSON object on each line", flags.request.json);
  flags.addValue("html", "Write a page with source, IR and assembly to this file", asked.page);
  flags.addValue("stats-file", "Show the counts that `run` or `test` saved in this file", asked.countsFile);
  flags.addNote(helpOnLowerings());
}

llvm::Error explainDecisions(Build &build, Roots roots) {
  const Request &request = build.session.request;
  const InspectRequest &asked = request.inspect;
  inspect::Counts counts;
  if (llvm::Error error = loadCounts(asked.countsFile).moveInto(counts))
    return error;
  if (llvm::Error error = asked.page.empty() ? llvm::Error::success() : checkReportPath(asked.page, isPage))
    return error;
  if (llvm::Error error = build.lower(roots))
    return error;

  const auto modules =
      llvm::map_to_vector(roots, [&](const Package *root) { return &build.moduleOf(*root); });
  const auto lacksFunction = [&](const ir::Module *module) {
    return ir::functionsToShow(*module, request.function).empty();
  };
  if (!request.function.empty() && llvm::all_of(modules, lacksFunction))
    return noSuchFunction(request);
  warnOfStaleCounts(modules, counts, asked.countsFile);

  const auto sites = inspect::findSites(
      modules, {asked.statements, asked.lowerings, request.function, asked.withAllocations});
  const auto writePage = [&](llvm::raw_ostream &out) {
    const auto options =
        llvm::map_to_vector<0>(roots, [&](const Package *root) { return codeOptionsOf(build, *root); });
    inspect::writePage(out, {modules, sites, request.function, counts}, options);
  };
  if (llvm::Error error = asked.page.empty() ? llvm::Error::success() : writeReport(asked.page, writePage))
    return error;
  if (request.json)
    printJson(sites);
  else
    printText(request, modules, sites, counts);
  return refuseDenied(request, modules);
}

} // namespace lowgo::driver
