// What the optimiser may assume of a runtime entry.
#pragma once

#include <cstdint>

namespace lowgo::abi {

enum class Effect : std::uint8_t {
  Reads,             ///< Changes nothing that Go code can see, and never panics.
  Allocates,         ///< Returns fresh zeroed memory, and touches no other that Go code can see.
  AllocatesOrPanics, ///< The same, unless it panics.
  Returns,           ///< May do anything but unwind.
  MayPanic,          ///< May do anything.
  Panics,            ///< Never returns.
};

} // namespace lowgo::abi
