// Keeps objects visible to the collector while code still uses them.
//
// For a[len(a)-1], LLVM may hold only the end of `a` and subtract later. For a[i-lo] it may hold a - 8*lo.
// Neither points into the object, so a collection during a call or poll would free it. The code generator
// makes more such values, in strength reduction and when it folds, hoists or sinks a part of an address.
//
// So no computed address is trusted. Its *base* is the pointer that it was computed from, and an
// llvm.fake.use after the last safe point before each use keeps that in a register or stack slot, whatever
// becomes of the arithmetic. Where addresses merge, their bases get a merge of the same shape:
//
//   end  = phi(a + 8*m, b + 8*n)
//   base = phi(a, b)
//   call f()
//   fake.use(base)
//   load(end - 8)
#pragma once

#include "llvm/Support/Error.h"

namespace llvm {
class Function;
class FunctionPass;
} // namespace llvm

namespace lowgo::backend {

void keepBasePointers(llvm::Function &function);

/// The same again, for after the code generator's passes on IR. Strength reduction may have replaced even a
/// plain use of a pointer, or a kept base, by `(p - n) + n`.
llvm::FunctionPass *createBasePointerPass();

/// Keeps each fake use after its safe point in machine code. It runs once instructions are selected.
llvm::FunctionPass *createFakeUsePinningPass();

/// Fails if a computed address crosses a safe point without its base. It is meant for the IR from which
/// instructions were selected.
llvm::Error verifyBasePointers(llvm::Function &function);

} // namespace lowgo::backend
