// What importers need to know of a package beyond its declarations. The cache keeps it beside the object
// code.
#pragma once

#include "ir/MethodUse.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringMap.h>

#include <array>
#include <optional>
#include <string>

namespace lowgo::ir {

/// Where a parameter's value goes. Each entry is the fewest dereferences on a path there, or `never`.
struct Leaks {
  static constexpr std::uint8_t never = 0xff;
  /// A leak to a later result counts as one to the heap.
  static constexpr size_t trackedResults = 5;

  std::uint8_t toHeap = never;
  std::array<std::uint8_t, trackedResults> toResult{never, never, never, never, never};

  bool operator==(const Leaks &) const = default;
};

struct FunctionSummary {
  static constexpr std::uint8_t neverInlined = 0xff;

  std::uint8_t inlineCost = neverInlined;
  bool mayRecover = true;              ///< Whether deferring it can stop a panic.
  llvm::SmallVector<Leaks, 2> leaks{}; ///< For the parameters, then the captures. All escape if it is empty.
};

struct Summaries {
  bool usesMaps = false; ///< Whether the package's code needs internal/runtime/maps at link time.
  MethodUse methods;
  llvm::StringMap<FunctionSummary> functions; ///< By symbol.

  [[nodiscard]] std::string serialize() const;
  static std::optional<Summaries> deserialize(llvm::StringRef bytes);
};

} // namespace lowgo::ir
