// Many of LLVM's passes take time that grows with the square of a function, or of one of its blocks. So the
// functions that generators write get less of them:
//
//   large  One clean-up. LLVM inlines nothing into it, and leaves its loops as they are.
//   huge   A large one that is far longer, or has a very long block. It is compiled much as at -O0.
#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace lowgo::backend {

class Passes;

/// Cleans up the large functions, and marks them `optnone`, so that passes leave them alone.
void setAsideLargeFunctions(Passes &passes, llvm::Module &module);
/// Leaves the mark only on the huge ones, for the code generator.
void takeBackLargeFunctions(llvm::Module &module);

} // namespace lowgo::backend
