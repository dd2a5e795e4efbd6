// What lowgo's passes ask about calls, and how they add one.
#pragma once

#include "llvm/IR/IRBuilder.h"

namespace lowgo::backend {

/// Whether it runs other code: it calls a function rather than an intrinsic, or is the assembly that switches
/// goroutines. The collector can run during such a call.
bool isRealCall(const llvm::Instruction &instruction);

/// Whether the block makes a call that never returns, as a failed check does.
bool panics(const llvm::BasicBlock &block);

/// Calls a function of the runtime that cannot panic.
llvm::CallInst *callRuntime(llvm::IRBuilder<> &build, llvm::StringRef symbol, llvm::Type *result,
                            llvm::ArrayRef<llvm::Value *> arguments = {});

} // namespace lowgo::backend
