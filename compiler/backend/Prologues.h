// Lets a debugger see the stack check as part of a function's prologue.
#pragma once

namespace llvm {
class FunctionPass;
} // namespace llvm

namespace lowgo::backend {

/// LLVM would say that the prologue ends at the check, which is the first instruction. A breakpoint on the
/// function would then show wrong arguments, and a step into it could get lost in __morestack.
llvm::FunctionPass *createPrologueMarkingPass();

} // namespace lowgo::backend
