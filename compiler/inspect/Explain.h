// `lowgo explain`: what each select and defer became, and why.
#pragma once

#include "ir/Module.h"

namespace lowgo::inspect {

enum class Format : std::uint8_t { Text, Json };

/// Prints the decisions that walk made for the package's own statements, in source order.
/// As text, files below `workingFolder` are named from there.
void explain(llvm::raw_ostream &out, const ir::Module &module, Format format, llvm::StringRef workingFolder);

} // namespace lowgo::inspect
