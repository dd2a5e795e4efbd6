// The values of a function that has been cut into pieces: see Pieces.h.
//
// The variables and values that must outlast one call of a piece go in two blocks of the function's own
// frame. Nothing else points into the private one, so LLVM may keep what a piece reads there in registers.
#pragma once

#include "llvm/ADT/ArrayRef.h"

namespace llvm {
class CallBase;
class Function;
} // namespace llvm

namespace lowgo::backend {

/// The first parameters of each piece.
struct SharedFrames {
  enum Index : std::uint8_t { Addressed, Private };
  static constexpr unsigned count = 2;
};

/// Mends the uses that `function` and its pieces make of each other's values.
/// Passes the frames to `callOfPieces`.
void shareValues(llvm::Function &function, llvm::ArrayRef<llvm::Function *> pieces,
                 llvm::CallBase &callOfPieces);

} // namespace lowgo::backend
