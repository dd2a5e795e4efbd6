// A place in the source, in four bytes.
#pragma once

#include <compare>
#include <cstdint>

namespace lowgo::source {

/// A byte of some file in a FileSet, which can turn it into a line and column. The default is nowhere.
/// Positions within one file are ordered as their bytes are.
struct Pos {
  uint32_t index = 0;

  [[nodiscard]] bool isValid() const { return index != 0; }
  Pos operator+(uint32_t bytes) const { return {index + bytes}; }
  auto operator<=>(const Pos &) const = default;
};

} // namespace lowgo::source
