#include "inspect/Counts.h"

#include <llvm/ADT/StringExtras.h>

namespace lowgo::inspect {

namespace json = llvm::json;

namespace {

/// In the order of abi::CaseOutcome.
constexpr llvm::StringLiteral outcomeKeys[abi::caseOutcomeCount] = {"partner", "buffer", "closed", "default",
                                                                    "parked"};

bool mapPlace(json::ObjectMapper &object, ir::Place &place) {
  return object && object.map("file", place.file) && object.map("line", place.line) &&
         object.map("column", place.column) && object.map("source", place.source);
}

json::Value describe(const CaseCounts &counts) {
  json::Object object = ir::describePlace(counts.place);
  if (!counts.direction.empty())
    object["direction"] = counts.direction;
  for (const auto [key, wins] : llvm::zip_equal(outcomeKeys, counts.wins))
    object[key] = wins;
  object["parkedNanoseconds"] = counts.parkedNanoseconds;
  return object;
}

json::Value describe(const SiteCounts &counts) {
  json::Object object = ir::describePlace(counts.place);
  object["package"] = counts.package;
  object["function"] = counts.function;
  object["statement"] = counts.statement;
  object["lowering"] = counts.lowering;
  object["reached"] = counts.reached;
  object["pending"] = counts.pending;
  object["mostPending"] = counts.mostPending;
  object["cases"] =
      json::Array(llvm::map_range(counts.cases, [](const CaseCounts &each) { return describe(each); }));
  return object;
}

void add(SiteCounts &total, abi::SiteCounts &more) {
  total.reached += more.reached;
  total.pending += more.pending;
  total.mostPending = std::max(total.mostPending, more.mostPending.load());
  for (auto &&[sum, part] : llvm::zip(total.cases, more.cases())) {
    for (auto &&[wins, moreWins] : llvm::zip_equal(sum.wins, part.wins))
      wins += moreWins;
    sum.parkedNanoseconds += part.parkedNanoseconds;
  }
}

} // namespace

// json::parse finds these two. The counters are optional, since the compiler's description of a site has
// none.

static bool fromJSON(const json::Value &value, CaseCounts &counts, json::Path path) {
  json::ObjectMapper object(value, path);
  const auto mapWins = [&](llvm::StringLiteral key, std::uint64_t &wins) {
    return object.mapOptional(key, wins);
  };
  return mapPlace(object, counts.place) && object.mapOptional("direction", counts.direction) &&
         llvm::all_of_zip(outcomeKeys, counts.wins, mapWins) &&
         object.mapOptional("parkedNanoseconds", counts.parkedNanoseconds);
}

static bool fromJSON(const json::Value &value, SiteCounts &counts, json::Path path) {
  json::ObjectMapper object(value, path);
  return mapPlace(object, counts.place) && object.map("package", counts.package) &&
         object.map("function", counts.function) && object.map("statement", counts.statement) &&
         object.map("lowering", counts.lowering) && object.map("cases", counts.cases) &&
         object.mapOptional("reached", counts.reached) && object.mapOptional("pending", counts.pending) &&
         object.mapOptional("mostPending", counts.mostPending);
}

std::uint64_t SiteCounts::parkedNanoseconds() const {
  return llvm::sum_of(llvm::map_range(cases, [](const CaseCounts &each) { return each.parkedNanoseconds; }));
}

llvm::Expected<Counts> collectCounts(abi::CountsHeader &shared) {
  if (shared.siteCount > abi::CountsHeader::maxSites || sizeof(shared) + shared.bytesTaken > abi::countsBytes)
    return llvm::createStringError("the program's processes reached more sites than --stats has room for");
  Counts counts;
  for (const std::uint32_t offset : std::span(shared.sites).first(shared.siteCount)) {
    if (offset == 0)
      continue;
    auto &site = *reinterpret_cast<abi::SiteCounts *>(reinterpret_cast<char *>(&shared) + offset);
    auto described = json::parse<SiteCounts>({site.description(), site.descriptionBytes});
    if (!described)
      return described.takeError();
    add(counts.try_emplace(described->place, *described).first->second, site);
  }
  return counts;
}

void writeCounts(llvm::raw_ostream &out, const Counts &counts) {
  for (const SiteCounts &site : llvm::make_second_range(counts))
    out << describe(site) << '\n';
}

llvm::Expected<Counts> readCounts(llvm::StringRef text) {
  Counts counts;
  size_t number = 0;
  for (const llvm::StringRef line : llvm::split(text, '\n')) {
    ++number;
    if (line.trim().empty())
      continue;
    auto site = json::parse<SiteCounts>(line, "site");
    if (!site)
      return llvm::createStringError("line " + llvm::Twine(number) +
                                     " is not from --stats-file: " + llvm::toString(site.takeError()));
    counts.try_emplace(site->place, *site);
  }
  return counts;
}

} // namespace lowgo::inspect
