// The part of a command line that is for `emit`, `explain` and --stats.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace lowgo::backend {
enum class Pass : std::uint8_t;
} // namespace lowgo::backend

namespace lowgo::driver {

/// The passes over lowgo's own IR, in order.
enum class IrPass : std::uint8_t { Lower, Inline, Escape, Walk };

struct InspectRequest {
  IrPass lastIrPass = IrPass::Walk;
  std::optional<backend::Pass> lastBackendPass;

  std::vector<std::string> statements;
  std::vector<std::string> lowerings;
  std::vector<std::string> denied;
  bool withAllocations = false;
  std::string page;

  bool countsSites = false;
  std::string countsFile; ///< A run writes it, and `explain` reads it.
};

} // namespace lowgo::driver
