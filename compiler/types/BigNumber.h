// The real numbers behind constants, on GMP. Only this folder's sources include it.
//
// A number is an exact fraction while its terms are small. Beyond that it becomes, as in gc, a float with a
// 512-bit mantissa and a 32-bit exponent, so that no constant expression takes long.
#pragma once

#include "source/Arena.h"
#include "types/Constant.h"

#include <gmpxx.h>

namespace lowgo::types {

/// fraction * 2^exponent, as it is computed with.
struct Real {
  mpq_class fraction;
  int64_t exponent = 0;

  /// About the base-2 logarithm of the absolute value.
  [[nodiscard]] int64_t magnitude() const;
  /// The nearest number with a whole `fraction` of `bits` bits and an exponent of at least `minExponent`.
  [[nodiscard]] Real rounded(int64_t bits, int64_t minExponent = INT64_MIN) const;
  /// The same number with the exponent folded into the fraction.
  [[nodiscard]] mpq_class scaled(int64_t relativeTo = 0) const;
};

Real operator+(const Real &x, const Real &y);
inline Real operator-(const Real &x) { return {-x.fraction, x.exponent}; }
inline Real operator*(const Real &x, const Real &y) {
  return {x.fraction * y.fraction, x.exponent + y.exponent};
}
inline Real operator/(const Real &x, const Real &y) {
  return {x.fraction / y.fraction, x.exponent - y.exponent};
}
Real powerOfTen(int64_t power);

/// A Real as it is kept in an arena.
struct BigNumber {
  mpq_t fraction;
  int64_t exponent;

  /// The real part of a number.
  static Real load(Constant number);
  /// Unknown if the exponent overflows.
  static Constant store(Real number, source::Arena &arena);
};

} // namespace lowgo::types
