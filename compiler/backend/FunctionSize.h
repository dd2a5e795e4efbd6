// Which functions are too much for LLVM's passes: see LargeFunctions.h.
#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace lowgo::backend {

class Passes;

bool isLarge(llvm::Function &function);
bool isHuge(Passes &passes, llvm::Function &function);

} // namespace lowgo::backend
