#include "inspect/Explain.h"

#include "source/FileSet.h"
#include "types/Object.h"

#include <llvm/Support/JSON.h>

#include <map>

namespace lowgo::inspect {

namespace {

void printText(llvm::raw_ostream &out, const ir::Module &module, const ir::Decision &decision,
               llvm::StringRef workingFolder) {
  const auto print = [&](source::Pos pos, llvm::StringRef label, llvm::StringRef text) {
    source::Location where = module.files.locate(pos);
    where.file.consume_front((workingFolder + "/").str());
    out << where.file << ':' << where.line << ':' << where.column << ": " << label << ": " << text << "\n\t"
        << module.files.fileOf(pos)->lineAt(pos).trim() << '\n';
  };
  print(decision.pos, decision.lowering, decision.reason);
  if (decision.blame.isValid())
    print(decision.blame, "note", "because of this");
}

void printJson(llvm::raw_ostream &out, const ir::Module &module, const ir::Decision &decision) {
  llvm::json::OStream json(out);
  const auto position = [&](source::Pos pos) {
    const source::Location where = module.files.locate(pos);
    json.attribute("file",
                   llvm::json::isUTF8(where.file) ? where.file.str() : llvm::json::fixUTF8(where.file));
    json.attribute("line", where.line);
    json.attribute("column", where.column);
  };
  json.object([&] {
    json.attribute("package", module.package.path);
    position(decision.pos);
    json.attribute("function", decision.function->name);
    json.attribute("statement", decision.statement);
    json.attribute("lowering", decision.lowering);
    json.attribute("reason", decision.reason);
    if (decision.blame.isValid())
      json.attributeObject("because", [&] { position(decision.blame); });
  });
  out << '\n';
}

} // namespace

void explain(llvm::raw_ostream &out, const ir::Module &module, Format format, llvm::StringRef workingFolder) {
  // Instances of a generic function repeat its statements.
  std::map<std::tuple<llvm::StringRef, source::Pos, llvm::StringRef>, const ir::Decision *> sites;
  for (const ir::Decision &decision : module.decisions)
    if (decision.function->package == &module.package)
      sites.try_emplace({module.files.fileOf(decision.pos)->name(), decision.pos, decision.lowering},
                        &decision);
  for (const ir::Decision *decision : llvm::make_second_range(sites)) {
    if (format == Format::Json)
      printJson(out, module, *decision);
    else
      printText(out, module, *decision, workingFolder);
  }
}

} // namespace lowgo::inspect
