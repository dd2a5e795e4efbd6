// One declared function as the page shows it: its source, and its code at each stage, line against line.
#pragma once

#include "ir/Module.h"
#include "source/FileSet.h"

namespace lowgo::inspect {

/// An index into an excerpt's source lines.
using Row = int;
constexpr Row noRow = -1;

struct ListedLine {
  Row row;
  std::string text;
};

using Listing = std::vector<ListedLine>;

class Excerpt {
public:
  Excerpt(const ir::Module &module, const ir::Function &outermost);

  [[nodiscard]] bool contains(source::Pos pos) const { return start <= pos && pos <= functions.front()->end; }
  [[nodiscard]] Row rowOf(source::Pos pos) const;
  /// For a place as //line directives have it, which is all that LLVM knows.
  [[nodiscard]] Row rowOf(llvm::StringRef file, unsigned line) const;

  const ir::Module *module;
  /// The declared one first, and then its closures, thunks and instances.
  std::vector<const ir::Function *> functions;
  source::Location first;
  std::vector<llvm::StringRef> source;
  Listing lowered;
  Listing generated;
  Listing optimized;
  Listing assembly;

private:
  const source::File *file;
  source::Pos start;
  std::map<std::pair<llvm::StringRef, unsigned>, Row> rows;
};

/// Those that a --func `filter` selects, in source order, with no listings yet.
std::vector<Excerpt> findExcerpts(const ir::Module &module, llvm::StringRef filter);

} // namespace lowgo::inspect
