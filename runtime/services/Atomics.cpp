// The accesses to shared memory that Go cannot express, which are inlined into Go code.
#include "heap/Arena.h"
#include "scheduler/Worker.h"

namespace lowgo::services {

/// Whether an atomic write needs no locked instruction: see compiler/backend/SoloAtomics.h. Memory that the
/// program has mapped itself may be shared with another process.
extern "C" LOWGO_FAST_PATH bool lowgo_isUnshared(const void *place) {
  constexpr Word lowestMapping = 1024 * mebibyte; // Even with MAP_32BIT. The program's variables lie below.
  return scheduler::isSolo() &&
         (addressOf(place) - heap::arenaStart < heap::maxArenaBytes || addressOf(place) < lowestMapping);
}

/// For the overlay on internal/sync.
extern "C" LOWGO_FAST_PATH bool lowgo_changeMutexState(std::atomic<std::int32_t> *state, std::int32_t from,
                                                       std::int32_t to) {
  bump(scheduler::currentWorker()->lockTraffic, scheduler::isSolo() ? 1 : 2);
  return scheduler::replaceAmongWorkers(*state, from, to);
}

/// Not atomic, since LLVM would then keep nothing in registers across it.
extern "C" LOWGO_FAST_PATH void lowgo_storeVolatile(volatile Byte *place, Word value) { *place = value; }

} // namespace lowgo::services
