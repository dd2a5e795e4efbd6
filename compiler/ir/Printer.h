// The IR as text that reads like Go.
#pragma once

#include "ir/Module.h"

namespace lowgo::ir {

struct PrintedLine {
  std::string text;
  /// What it comes from in the function's own source, if anything. For inlined code that is the call.
  source::Pos pos;
  /// The inlined function that it is part of, and what it puts on the heap.
  std::string remark;
};

std::vector<PrintedLine> listFunction(const Module &module, const Function &function);

/// The functions with code here that `filter` selects (see Names.h), in source order. Generated helpers and
/// other packages' generic functions are selected only by name.
std::vector<const Function *> functionsToShow(const Module &module, llvm::StringRef filter);

/// Prints those, and returns false if a filter selected none.
bool printModule(llvm::raw_ostream &out, const Module &module, llvm::StringRef filter = {});

} // namespace lowgo::ir
