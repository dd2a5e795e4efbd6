// Functions' names as people write them.
#pragma once

#include "ir/Module.h"

namespace lowgo::ir {

/// `symbol` with each import path cut to its last element, as in `http.(*Server).Close`.
std::string shortName(llvm::StringRef symbol);

/// Whether a `--func` filter selects the function or one around it. All match an empty filter.
///
/// A filter is `f`, `T.m`, `(*T).m`, `f.func1`, `Map[int,string]` or `List[int].Push`, perhaps after the
/// package's path or the last element of that. Without type arguments it selects every instance.
bool matchesFilter(const Function &function, llvm::StringRef filter);

} // namespace lowgo::ir
