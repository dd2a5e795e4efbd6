#include "ir/Places.h"

#include "source/FileSet.h"
#include "types/Object.h"

namespace lowgo::ir {

namespace {

/// Generated code may have a thousand sites on one line.
constexpr size_t maxSourceBytes = 400;

} // namespace

std::string validText(llvm::StringRef text) {
  return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

Place placeOf(const Module &module, source::Pos pos) {
  const source::Location where = module.files.locate(pos);
  const llvm::StringRef line = module.files.fileOf(pos)->lineAt(pos).trim();
  return {validText(where.file), where.line, where.column,
          validText(line.take_front(maxSourceBytes)) + (line.size() > maxSourceBytes ? " ..." : "")};
}

llvm::json::Object describePlace(const Place &place) {
  return llvm::json::Object{
      {"file", place.file}, {"line", place.line}, {"column", place.column}, {"source", place.source}};
}

llvm::json::Object describeCase(const Module &module, CaseSlot slot) {
  llvm::json::Object description = describePlace(placeOf(module, slot.pos));
  description["direction"] = slot.isSend ? "send" : "receive";
  return description;
}

llvm::json::Object describeSite(const Module &module, const Decision &decision) {
  llvm::json::Object description = describePlace(placeOf(module, decision.pos));
  description["package"] = validText(decision.function->package->path);
  description["function"] = validText(decision.function->name);
  description["statement"] = decision.statement;
  description["lowering"] = decision.lowering;
  return description;
}

} // namespace lowgo::ir
