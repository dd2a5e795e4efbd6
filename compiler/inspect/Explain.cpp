#include "inspect/Explain.h"

#include "inspect/CountsReport.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace lowgo::inspect {

namespace json = llvm::json;

namespace {

llvm::raw_ostream::Colors colorOf(llvm::StringRef lowering) {
  switch (llvm::find_if(lowerings(), [&](const Lowering &each) { return each.name == lowering; })->cost) {
  case Cost::Low: return llvm::raw_ostream::GREEN;
  case Cost::Middle: return llvm::raw_ostream::YELLOW;
  case Cost::High: return llvm::raw_ostream::RED;
  }
  llvm_unreachable("every cost has a colour");
}

/// Code that the compiler made up has no place to point at.
auto notesWithPlaces(const ir::Explanation &why) {
  return llvm::filter_to_vector(why.notes, [](const ir::Note &note) { return note.pos.isValid(); });
}

json::Value describeNote(const ir::Module &module, const ir::Note &note) {
  json::Object description = ir::describePlace(ir::placeOf(module, note.pos));
  description["text"] = ir::validText(note.text);
  return description;
}

/// Leaves the member out if there are no elements.
void writeList(json::OStream &out, llvm::StringRef key, const auto &elements, const auto &describe) {
  if (!elements.empty())
    out.attribute(key, json::Array(llvm::map_range(elements, describe)));
}

} // namespace

const SiteCounts *countsOf(const Site &site, const Counts &counts) {
  const auto found = counts.find(ir::placeOf(*site.module, site.decision->pos));
  return found != counts.end() && found->second.statement == site.decision->statement ? &found->second
                                                                                      : nullptr;
}

void printSite(Terminal &terminal, const Site &site, const Counts &counts) {
  const auto &[function, pos, statement, lowering, why] = *site.decision;
  terminal.printAt(ir::placeOf(*site.module, pos), lowering, why.reason, colorOf(lowering));
  for (const auto [index, slot] : llvm::enumerate(why.cases)) {
    const ir::Place place = ir::placeOf(*site.module, slot.pos);
    terminal.printIndented(llvm::formatv("scase[{0}] {1} line {2}: {3}", index,
                                         slot.isSend ? "sends,   " : "receives,", place.line, place.source));
  }
  for (const ir::Note &note : notesWithPlaces(why))
    terminal.printAt(ir::placeOf(*site.module, note.pos), "note", note.text);
  for (const std::string &reason : why.otherReasons)
    terminal.printLine("  also: " + reason);
  if (const SiteCounts *counted = countsOf(site, counts)) {
    terminal.printLine("  stats: " + describeTotal(*counted));
    for (const std::string &line : describeCases(*counted))
      terminal.printIndented(line);
  }
  if (!why.advice.empty())
    terminal.printLine("  help: " + why.advice);
  terminal.printLine();
}

void writeSiteMembers(json::OStream &out, const Site &site) {
  const ir::Module &module = *site.module;
  const ir::Explanation &why = site.decision->why;
  json::Object common = ir::describeSite(module, *site.decision);
  for (const char *key : {"package", "file", "line", "column", "function", "statement", "lowering"})
    out.attribute(key, common[key]);
  out.attribute("reason", ir::validText(why.reason));

  const auto notes = notesWithPlaces(why);
  if (!notes.empty()) {
    const ir::Place blamed = ir::placeOf(module, notes.back().pos);
    out.attributeObject("because", [&] {
      out.attribute("file", blamed.file);
      out.attribute("line", blamed.line);
      out.attribute("column", blamed.column);
    });
  }
  writeList(out, "notes", notes, [&](const ir::Note &note) { return describeNote(module, note); });
  writeList(out, "cases", why.cases,
            [&](ir::CaseSlot slot) { return json::Value(ir::describeCase(module, slot)); });
  writeList(out, "also", why.otherReasons, ir::validText);
  if (!why.advice.empty())
    out.attribute("advice", why.advice);
  out.attribute("source", common["source"]);
}

} // namespace lowgo::inspect
