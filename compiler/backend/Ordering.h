// Holds LLVM to the order of memory accesses where it would not see that another party looks on.
//
// The means is a *compiler barrier*: empty assembly, which LLVM must assume to read and write all memory.
#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace lowgo::backend {

/// By Go's memory model, an atomic operation orders all the plain accesses around it. LLVM knows that within
/// a function. But it sums up a callee by the addresses that it touches, and then moves other accesses across
/// the call. With a barrier beside each atomic operation, no summary can leave anything out.
/// Must come before any pass that looks at more than one function.
void markAtomicsAsBarriers(llvm::Function &function);

/// Takes back such a summary that clang has made of a function of the runtime.
void forgetSummaryIfSynchronizing(llvm::Function &function);

/// Keeps every other access on its side of each store, unless that goes to the function's own frame.
void pinStores(llvm::Function &function);

} // namespace lowgo::backend
