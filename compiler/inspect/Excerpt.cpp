#include "inspect/Excerpt.h"

#include "inspect/Sites.h"
#include "ir/Names.h"
#include "ir/Printer.h"

#include <llvm/ADT/StringExtras.h>

namespace lowgo::inspect {

Excerpt::Excerpt(const ir::Module &module, const ir::Function &outermost)
    : module(&module), functions{&outermost}, file(module.files.fileOf(outermost.pos)), start(outermost.pos) {
  first = file->locatePhysically(start);
  const llvm::StringRef text = file->text();
  const size_t begin = text.rfind('\n', file->offsetOf(start)) + 1;
  const size_t end = text.find('\n', file->offsetOf(outermost.end));
  for (const llvm::StringRef line : llvm::split(text.slice(begin, end), '\n')) {
    const source::Location told = file->locate(file->posAt(line.end() - text.begin()));
    rows.try_emplace({told.file, told.line}, source.size());
    source.push_back(line.rtrim('\r'));
  }
}

Row Excerpt::rowOf(source::Pos pos) const {
  return contains(pos) ? static_cast<Row>(file->locatePhysically(pos).line - first.line) : noRow;
}

Row Excerpt::rowOf(llvm::StringRef name, unsigned line) const {
  const auto found = rows.find({name, line});
  return found != rows.end() ? found->second : noRow;
}

std::vector<Excerpt> findExcerpts(const ir::Module &module, llvm::StringRef filter) {
  std::vector<const ir::Function *> functions =
      ir::functionsToShow(module, namesInstance(filter) ? filter : "");
  std::erase_if(functions, [](const ir::Function *function) { return !function->pos.isValid(); });
  std::ranges::sort(functions, {}, [&](const ir::Function *function) {
    return std::tuple(module.files.fileOf(function->pos)->name(), function->pos, function->symbol);
  });
  std::vector<Excerpt> excerpts;
  for (const ir::Function *function : functions) {
    if (!excerpts.empty() && excerpts.back().contains(function->pos))
      excerpts.back().functions.push_back(function);
    else if (function->end.isValid())
      excerpts.emplace_back(module, *function);
  }
  const auto isNamed = [&](const ir::Function *function) { return ir::matchesFilter(*function, filter); };
  std::erase_if(excerpts, [&](const Excerpt &excerpt) { return llvm::none_of(excerpt.functions, isNamed); });
  return excerpts;
}

} // namespace lowgo::inspect
