// Does jobs at once, each in a copy of this process, and prints their output as if they had run in turn.
//
// Threads would not do for jobs that link: lld and LLVM's options are global.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace lowgo::driver {

struct Batch {
  size_t jobs;
  unsigned atOnce;
  /// If so, no job starts after one has failed.
  bool stopsAtFailure;
};

/// `job` gets its index and returns whether it succeeded, and so does this for them all.
/// No other thread may be at work.
llvm::Expected<bool> runInProcesses(const Batch &batch, llvm::function_ref<bool(size_t)> job);

} // namespace lowgo::driver
