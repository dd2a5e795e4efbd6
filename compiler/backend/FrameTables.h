// Writes the tables of abi/FrameTable.h as each function's code is printed.
#pragma once

#include "backend/Backend.h"

namespace llvm {
class AsmPrinter;
} // namespace llvm

namespace lowgo::backend {

/// `frameSizes` may be null.
void addFrameTableWriter(llvm::AsmPrinter &printer, FrameSizes *frameSizes);

} // namespace lowgo::backend
