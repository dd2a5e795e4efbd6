// Tells compiled code when an atomic write needs no locked instruction: see compiler/backend/SoloAtomics.h.
#include "heap/Arena.h"
#include "scheduler/Solo.h"

namespace lowgo::services {

/// Memory that the program has mapped itself may be shared with another process.
extern "C" LOWGO_FAST_PATH bool lowgo_isUnshared(const void *place) {
  constexpr Word lowestMapping = 1024 * mebibyte; // Even with MAP_32BIT. The program's variables lie below.
  return scheduler::isSolo() &&
         (addressOf(place) - heap::arenaStart < heap::maxArenaBytes || addressOf(place) < lowestMapping);
}

} // namespace lowgo::services
