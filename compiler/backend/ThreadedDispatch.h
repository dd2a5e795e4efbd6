// Gives each case of a switch in a loop its own copy of the code that leads to the next indirect jump.
//
// An interpreter's cases all jump back to one dispatch: a bounds check, a poll, a range check and a jump
// through a table. With a copy in each case, a step takes one branch rather than two, and each indirect jump
// is predicted by itself. LLVM copies only a dispatch that is a single block.
#pragma once

namespace llvm {
class Function;
class FunctionPass;
} // namespace llvm

namespace lowgo::backend {

/// Keeps an interpreter's conditional jump a branch. As a conditional move it saves no misprediction, since
/// the next dispatch depends on it, and it makes all later steps wait for the condition.
void preferBranchesForDispatch(llvm::Function &function);

/// It must run last, for it leaves branches in the middle of blocks.
llvm::FunctionPass *createThreadedDispatchPass();

} // namespace lowgo::backend
