// Many of LLVM's passes take time that grows with the square of a function, or of one of its blocks. So the
// functions that generators write get less of them:
//
//   large  One clean-up. LLVM inlines nothing into it, and leaves its loops as they are.
//   huge   Too much even for that. It is cut into pieces (Pieces.h), each of which is treated as large.
#pragma once

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace lowgo::backend {

class Passes;

/// Treats one function as large.
void setAside(Passes &passes, llvm::Function &function);
/// For a module as codegen made it. A `forcedPieceSize` other than zero cuts every function, to test this.
void cutHugeFunctions(Passes &passes, llvm::Module &module, unsigned forcedPieceSize);
/// Cleans up the large functions, and marks them `optnone`, so that passes leave them alone.
void setAsideLargeFunctions(Passes &passes, llvm::Module &module);
/// Takes the marks off, and readies large switches for the code generator.
void takeBackLargeFunctions(llvm::Module &module);

} // namespace lowgo::backend
