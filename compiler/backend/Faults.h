// Lets a memory fault run a function's deferred calls, for programs that use debug.SetPanicOnFault.
//
// Only a call can lead to a landing pad, and LLVM keeps what the pad needs wherever it likes between calls.
// So the body of each function with a defer becomes one piece (Pieces.h), and all that the pad reads lies in
// memory. Any fault is then inside a call that has a pad, and runtime/services/Faults.cpp unwinds from there.
//
// The deferred calls must also find just the stores that came before the fault, so all functions keep theirs
// in order. That leaves code much like gc's, without vectorised stores, so other programs do without.
#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace lowgo::backend {

class Passes;

/// For a module as codegen made it, but for its huge functions, which may have been cut.
void prepareForFaults(Passes &passes, llvm::Module &module);

} // namespace lowgo::backend
