// Which functions are too much for LLVM's passes: see LargeFunctions.h.
#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace lowgo::backend {

bool isLarge(llvm::Function &function);
bool isHuge(const llvm::Function &function);

} // namespace lowgo::backend
