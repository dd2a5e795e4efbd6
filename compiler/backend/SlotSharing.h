// Lets variables on different paths share their room in the frame. Otherwise a recursive function with a
// long switch would have the temporaries of all its cases in every frame.
//
// LLVM shares only slots whose lifetimes are marked. It takes a lifetime to begin at the first use on each
// path, wherever the mark is, and without an end it lasts until the function returns. So this is true of any
// slot.
#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace lowgo::backend {

/// Must come after inlining, which gives exact lifetimes to the callee's slots only if they have none.
void allowSlotSharing(llvm::Function &function);

} // namespace lowgo::backend
