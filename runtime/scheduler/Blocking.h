// System calls that may block.
//
// Entry, call and exit are one step, so no Go code ever runs without a worker. If the call lasts, the worker
// is handed to another thread, and the goroutine may come back on a different one unless it is locked.
#pragma once

#include "platform/Syscall.h"

namespace lowgo::scheduler {

/// With `lengthy`, the worker is handed on at once, not when the monitor notices.
Int blockingSyscall(const platform::SystemCall &call, bool lengthy = false);

} // namespace lowgo::scheduler
