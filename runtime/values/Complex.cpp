// Complex division: Smith's method, which avoids needless overflow, then C's rules (Annex G) for infinities.
#include "abi/Entries.h"

namespace lowgo::values {
namespace {

using abi::Complex;

constexpr double infinity = __builtin_inf();

bool isInfinite(Complex z) { return __builtin_isinf(z.real) || __builtin_isinf(z.imaginary); }
bool isFinite(Complex z) { return __builtin_isfinite(z.real) && __builtin_isfinite(z.imaginary); }
bool isAllNaN(Complex z) { return __builtin_isnan(z.real) && __builtin_isnan(z.imaginary); }

/// The direction of an infinite number, with parts of magnitude one or zero.
Complex direction(Complex z) {
  auto unit = [](double part) { return __builtin_copysign(__builtin_isinf(part) ? 1.0 : 0.0, part); };
  return {unit(z.real), unit(z.imaginary)};
}

Complex scaledTimesConjugate(double scale, Complex x, Complex y) {
  return {scale * (x.real * y.real + x.imaginary * y.imaginary),
          scale * (x.imaginary * y.real - x.real * y.imaginary)};
}

Complex divideOrdinary(Complex x, Complex y) {
  if (__builtin_fabs(y.real) >= __builtin_fabs(y.imaginary)) {
    double ratio = y.imaginary / y.real;
    double scale = y.real + ratio * y.imaginary;
    return {(x.real + x.imaginary * ratio) / scale, (x.imaginary - x.real * ratio) / scale};
  }
  double ratio = y.real / y.imaginary;
  double scale = y.imaginary + ratio * y.real;
  return {(x.real * ratio + x.imaginary) / scale, (x.imaginary * ratio - x.real) / scale};
}

} // namespace

extern "C" Complex lowgo_complex128div(Complex dividend, Complex divisor) {
  Complex quotient = divideOrdinary(dividend, divisor);
  if (!isAllNaN(quotient))
    return quotient;
  if (divisor.real == 0 && divisor.imaginary == 0 && !isAllNaN(dividend)) {
    double scale = __builtin_copysign(infinity, divisor.real);
    return {scale * dividend.real, scale * dividend.imaginary};
  }
  if (isInfinite(dividend) && isFinite(divisor))
    return scaledTimesConjugate(infinity, direction(dividend), divisor);
  if (isFinite(dividend) && isInfinite(divisor))
    return scaledTimesConjugate(0, dividend, direction(divisor));
  return quotient;
}

} // namespace lowgo::values
