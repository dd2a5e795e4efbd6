// Exact constant values. Arithmetic on them is in Folder.h.
#pragma once

#include "diagnostics/Wording.h"

#include <llvm/ADT/StringRef.h>

#include <cstdint>
#include <string>

namespace lowgo::types {

struct BigNumber;

/// A small immutable value, which may point into the arena of the Folder that made it.
/// The kind is the narrowest that holds the value, whatever its Go type: the constant 2 of type float64 is
/// an Int, and every accessor for a wider kind of number accepts it.
class Constant {
public:
  enum class Kind : uint8_t { Unknown, Bool, String, Int, Float, Complex };

  /// Unknown: the result of an error that has been reported.
  Constant() = default;
  static Constant ofBool(bool value) { return {Kind::Bool, value ? 1 : 0, nullptr}; }
  static Constant ofInt(int64_t value) { return {Kind::Int, value, nullptr}; }
  /// Does not copy `text`.
  static Constant ofString(llvm::StringRef text) {
    return {Kind::String, static_cast<int64_t>(text.size()), text.data()};
  }

  [[nodiscard]] Kind kind() const { return valueKind; }
  [[nodiscard]] bool isKnown() const { return valueKind != Kind::Unknown; }
  [[nodiscard]] bool isNumber() const { return valueKind >= Kind::Int; }

  [[nodiscard]] bool asBool() const { return small != 0; }
  [[nodiscard]] llvm::StringRef asString() const {
    return {static_cast<const char *>(data), static_cast<size_t>(small)};
  }
  /// The low 64 bits of an Int, in two's complement.
  [[nodiscard]] uint64_t asUint64() const;
  [[nodiscard]] int64_t asInt64() const { return static_cast<int64_t>(asUint64()); }
  /// The nearest value to a number's real part: infinite if it is too large, and never -0.
  [[nodiscard]] double asDouble() const;
  [[nodiscard]] float asFloat() const;
  [[nodiscard]] Constant real() const;
  [[nodiscard]] Constant imag() const;

  [[nodiscard]] bool fitsInt64() const { return valueKind == Kind::Int && data == nullptr; }
  /// The number of bits in the magnitude of an Int.
  [[nodiscard]] size_t bitLength() const;
  /// -1, 0 or 1. A complex number gives 0 only if it is zero.
  [[nodiscard]] int sign() const;
  /// Whether it is false, "" or 0.
  [[nodiscard]] bool isZero() const { return isNumber() ? sign() == 0 : small == 0; }

  /// For people: long strings are cut and fractions rounded.
  [[nodiscard]] std::string toText() const;
  /// Equal for two constants exactly if their values are equal.
  [[nodiscard]] std::string exactKey() const;

private:
  friend struct BigNumber;
  friend class Folder;
  Constant(Kind kind, int64_t small, const void *data) : valueKind(kind), small(small), data(data) {}

  Kind valueKind = Kind::Unknown;
  int64_t small = 0;          ///< A bool, a string's length, or a real number if `data` is null.
  const void *data = nullptr; ///< A string's bytes, a BigNumber, or a complex number's two Constants.
};

inline std::string describe(const Constant &value, const diagnostics::Wording & /*wording*/) {
  return value.toText();
}

} // namespace lowgo::types
