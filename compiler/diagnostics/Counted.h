// A number with its noun, for messages.
#pragma once

#include <llvm/ADT/StringRef.h>

namespace lowgo::diagnostics {

/// "1 defer", "2 defers".
inline std::string counted(std::uint64_t count, llvm::StringRef noun) {
  return std::to_string(count) + " " + noun.str() + (count == 1 ? "" : "s");
}

} // namespace lowgo::diagnostics
