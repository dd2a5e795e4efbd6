// System calls that may block.
//
// Entry, call and exit are one step, so no Go code ever runs without a worker. If the call lasts, the worker
// is handed to another thread, and the goroutine may come back on a different one unless it is locked.
#pragma once

#include "platform/Base.h"

namespace lowgo::scheduler {

struct SyscallResult {
  Int value;   ///< RAX: the result, or an error number negated.
  Word second; ///< RDX.
};

/// With `lengthy`, the worker is handed on at once, not when the monitor notices.
SyscallResult blockingSyscall(Int number, const Word (&arguments)[6], bool lengthy = false);

} // namespace lowgo::scheduler
