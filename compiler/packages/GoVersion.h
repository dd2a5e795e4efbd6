// Versions of Go, as `go` lines and distributions name them.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <optional>
#include <string>

namespace lowgo::packages {

/// They are ordered 1.26, 1.26beta1, 1.26rc1, 1.26.0, 1.26.1.
struct GoVersion {
  enum class Stage : std::uint8_t { Language, Alpha, Beta, Candidate, Release };

  unsigned language = 0; ///< The N of 1.N.
  Stage stage = Stage::Language;
  unsigned number = 0; ///< Within the stage.

  /// `text` has no "go" in front.
  static std::optional<GoVersion> parse(llvm::StringRef text);
  /// Later than every release of the language that lowgo compiles.
  static GoVersion latest();

  std::string text() const;
  auto operator<=>(const GoVersion &) const = default;
};

} // namespace lowgo::packages
