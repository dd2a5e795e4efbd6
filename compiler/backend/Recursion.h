// Inlines small recursive functions into themselves, which LLVM never does.
//
// Most calls in a branching recursion end at once in the base case, and a function with a stack check cannot
// put off its prologue. After inlining, the base case costs only its test.
#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace lowgo::backend {

/// Returns whether it changed anything.
bool inlineRecursion(llvm::Function &function);

} // namespace lowgo::backend
