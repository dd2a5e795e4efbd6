// Cuts a function into pieces, each a function of its own, so that no pass of LLVM's meets all of it at once.
//
// Consecutive blocks make a piece. Every block that is entered from another piece has a number. A piece takes
// the number at which to start, and returns the one at which to go on. What is left of the function is a
// loop:
//
//   for (next = first; next != exit;)
//     next = pieceOf[next](addressedFrame, privateFrame, next);
//
// The function keeps its landing pad, since the runtime finds a pad by its frame. SharedFrames.h deals with
// the values, and PiecePositions.h with tracebacks.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <vector>

namespace llvm {
class Function;
} // namespace llvm

namespace lowgo::backend {

/// In the symbol of a piece, between its function's and its number.
constexpr llvm::StringLiteral pieceMark = "..piece";

/// The function must be as codegen made it: all calls of its body unwind to the one pad, whose code comes
/// last, and no switch leads to a phi. Returns the pieces, which have about `pieceSize` instructions each.
std::vector<llvm::Function *> cutIntoPieces(llvm::Function &function, unsigned pieceSize);

} // namespace lowgo::backend
