// The collected heap, as the layers above see it.
#pragma once

#include "abi/Entries.h"
#include "platform/Base.h"

#include <new>

extern "C" lowgo::Word lowgo_zerobase;

namespace lowgo::heap {

/// The largest size that make and append accept, as in gc.
constexpr Word maxAllocationBytes = Word{1} << 48;

/// A zeroed object that the collector scans. Like any allocation it may collect, unless the goroutine is
/// pinned or on the system stack. A C++ global is a root only with LOWGO_ROOT.
template <class T> T *make() { return new (abi::lowgo_newobject(sizeof(T), true)) T; }

/// Pointer-free memory that the caller will overwrite entirely.
void *allocateUninitialized(Word size);

struct Object {
  Word start; ///< Zero if there is none.
  Word size;
};

/// The heap slot that `address` points into.
Object findObject(Word address);

/// Exact only while the world is stopped; see collector::readStatistics.
struct Statistics {
  Word allocatedObjects; ///< Since the start.
  Word allocatedBytes;
  Word objectsInUse; ///< Those that survived the last collection, and all newer ones.
  Word bytesInUse;
  Word mappedBytes;   ///< All of the arena.
  Word freeBytes;     ///< In pages that hold nothing.
  Word releasedBytes; ///< The part of `freeBytes` that the system has back.
  Word manualBytes;   ///< Stacks, goroutines and defer records.
};

/// Called before the heap grows past its goal. Defined in collector/, above its caller.
void collectForAllocation();

} // namespace lowgo::heap
