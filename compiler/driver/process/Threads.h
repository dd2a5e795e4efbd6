// Threads with room for the passes, which recurse as deeply as programs nest.
#pragma once

#include "llvm/Support/thread.h"

#include <functional>

namespace lowgo::driver {

llvm::thread startThread(std::function<void()> work);

/// How many such threads leave enough room under a limit on address space (`ulimit -v`). At least one.
size_t affordableThreads();

} // namespace lowgo::driver
