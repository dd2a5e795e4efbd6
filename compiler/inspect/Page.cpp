// Users' text reaches the page only as JSON in data blocks, which page.js shows as text. There is a block for
// the index and one for each excerpt, which is parsed only when it is chosen.
#include "inspect/Page.h"

#include "PageFiles.h"
#include "diagnostics/Counted.h"
#include "inspect/CountsReport.h"
#include "inspect/Explain.h"
#include "inspect/Listings.h"
#include "ir/Names.h"
#include "types/Object.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Base64.h>
#include <llvm/Support/SHA256.h>

namespace lowgo::inspect {

namespace json = llvm::json;

namespace {

/// Beyond this many functions, the page has only those with a site.
constexpr size_t maxFunctionsWithoutSites = 200;

using Excerpts = std::vector<Excerpt>;

/// A list for each module.
std::vector<Excerpts> chooseExcerpts(const PageContents &contents) {
  std::vector<Excerpts> chosen;
  size_t total = 0;
  for (const ir::Module *module : contents.modules)
    total += chosen.emplace_back(findExcerpts(*module, contents.functionFilter)).size();
  if (total <= maxFunctionsWithoutSites)
    return chosen;
  for (Excerpts &excerpts : chosen)
    std::erase_if(excerpts, [&](const Excerpt &excerpt) {
      return llvm::none_of(contents.sites,
                           [&](const Site &site) { return excerpt.contains(site.decision->pos); });
    });
  return chosen;
}

/// Without a `<`, nothing in the block can end it.
std::string dataBlock(llvm::function_ref<void(json::OStream &)> writeMembers) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  json::OStream out(stream);
  out.object([&] { writeMembers(out); });
  return "<script type=\"application/json\">" + llvm::join(llvm::split(text, '<'), "\\u003c") + "</script>\n";
}

void writeListing(json::OStream &out, llvm::StringRef key, const Listing &listing) {
  out.attributeArray(key, [&] {
    for (const ListedLine &line : listing)
      out.value({line.row, ir::validText(line.text)});
  });
}

void writeCode(json::OStream &out, const Excerpt &excerpt) {
  out.attribute("source", json::Array(llvm::map_range(excerpt.source, ir::validText)));
  writeListing(out, "lowered", excerpt.lowered);
  writeListing(out, "generated", excerpt.generated);
  writeListing(out, "optimized", excerpt.optimized);
  writeListing(out, "assembly", excerpt.assembly);
}

void writeCountsOf(json::OStream &out, const Excerpt &excerpt, const Site &site, const SiteCounts &counts) {
  out.attribute("reached", counts.reached);
  out.attribute("parked", counts.parkedNanoseconds());
  out.attribute("total", describeTotal(counts));
  out.attributeArray("cases", [&] {
    for (const CaseCounts &each : counts.cases)
      out.value(json::Object{
          {"row", excerpt.rowOf(site.module->files.locate(site.decision->pos).file, each.place.line)},
          {"source", each.place.source},
          {"wins", llvm::sum_of(each.wins)},
          {"text", describeWins(each)}});
  });
}

void writeSite(json::OStream &out, const Excerpt &excerpt, const Site &site, const Counts &counts) {
  writeSiteMembers(out, site);
  out.attribute("row", excerpt.rowOf(site.decision->pos));
  out.attributeArray("blamedRows", [&] {
    for (const ir::Note &note : site.decision->why.notes)
      out.value(excerpt.rowOf(note.pos));
  });
  if (const SiteCounts *counted = countsOf(site, counts))
    out.attributeObject("counts", [&] { writeCountsOf(out, excerpt, site, *counted); });
}

void writeFunction(json::OStream &out, const Excerpt &excerpt, const PageContents &contents) {
  out.attribute("name", ir::validText(ir::shortName(excerpt.functions.front()->name)));
  out.attribute("file", ir::validText(excerpt.first.file));
  out.attribute("line", excerpt.first.line);
  out.attributeArray("sites", [&] {
    for (const Site &site : contents.sites)
      if (excerpt.contains(site.decision->pos))
        out.object([&] { writeSite(out, excerpt, site, contents.counts); });
  });
}

void writeIndex(json::OStream &out, llvm::ArrayRef<Excerpts> chosen, const PageContents &contents) {
  const size_t others = contents.modules.size() - 1;
  out.attribute("title", ir::validText(contents.modules.front()->package.path) +
                             (others > 0 ? " and " + diagnostics::counted(others, "other package") : ""));
  out.attribute("summary", summarize(contents.sites));
  out.attribute("hasCounts", !contents.counts.empty());
  out.attributeObject("lowerings", [&] {
    for (const Lowering &lowering : lowerings())
      out.attribute(lowering.name,
                    json::Object{{"cost", static_cast<int>(lowering.cost)}, {"meaning", lowering.meaning}});
  });
  out.attributeArray("functions", [&] {
    for (const Excerpts &excerpts : chosen)
      for (const Excerpt &excerpt : excerpts)
        out.object([&] { writeFunction(out, excerpt, contents); });
  });
}

/// As a Content-Security-Policy names what may run.
std::string hashOf(llvm::StringRef text) {
  return "'sha256-" + llvm::encodeBase64(llvm::SHA256::hash(llvm::arrayRefFromStringRef(text))) + "'";
}

/// Copies `page` up to `mark`, and drops the mark.
void copyUpTo(llvm::raw_ostream &out, llvm::StringRef &page, llvm::StringRef mark) {
  llvm::StringRef before;
  std::tie(before, page) = page.split(mark);
  out << before;
}

} // namespace

void writePage(llvm::raw_ostream &out, const PageContents &contents, llvm::ArrayRef<CodeOptions> options) {
  std::vector<Excerpts> chosen = chooseExcerpts(contents);
  for (auto [excerpts, itsOptions] : llvm::zip_equal(chosen, options))
    fillListings(excerpts, itsOptions);

  llvm::StringRef page = pageHtml;
  copyUpTo(out, page, "{{policy}}");
  out << "default-src 'none'; style-src " << hashOf(pageStyle) << "; script-src " << hashOf(pageScript);
  copyUpTo(out, page, "<!-- style -->");
  out << "<style>" << pageStyle << "</style>";
  copyUpTo(out, page, "<!-- data and script -->");
  out << dataBlock([&](json::OStream &block) { writeIndex(block, chosen, contents); });
  for (const Excerpts &excerpts : chosen)
    for (const Excerpt &excerpt : excerpts)
      out << dataBlock([&](json::OStream &block) { writeCode(block, excerpt); });
  out << "<script>" << pageScript << "</script>" << page;
}

} // namespace lowgo::inspect
