// Sends copies and comparisons of unknown size to the runtime's routines, which suit Go's many short strings
// better than those of C. LLVM has by then expanded the ones whose size it knows.
#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace lowgo::backend {

void redirectMemoryCalls(llvm::Function &function);

} // namespace lowgo::backend
