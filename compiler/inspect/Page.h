// `lowgo explain --html`: one page that needs nothing else. Its own files are in page/.
#pragma once

#include "inspect/Counts.h"
#include "inspect/Generated.h"
#include "inspect/Sites.h"

namespace lowgo::inspect {

struct PageContents {
  llvm::ArrayRef<const ir::Module *> modules;
  llvm::ArrayRef<Site> sites;
  llvm::StringRef functionFilter;
  const Counts &counts;
};

/// `options` has an element for each module.
void writePage(llvm::raw_ostream &out, const PageContents &contents, llvm::ArrayRef<CodeOptions> options);

} // namespace lowgo::inspect
