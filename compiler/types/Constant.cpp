// Reading constants' values.
#include "types/Constant.h"

#include "types/BigNumber.h"
#include "types/Quote.h"

#include <llvm/ADT/bit.h>
#include <llvm/Support/Format.h>
#include <llvm/Support/MathExtras.h>
#include <llvm/Support/raw_ostream.h>

#include <cmath>
#include <limits>

namespace lowgo::types {
namespace {

template <class Float> Float nearest(const Real &number) {
  using Limits = std::numeric_limits<Float>;
  const Real rounded = number.rounded(Limits::digits, Limits::min_exponent - Limits::digits);
  const auto exponent = static_cast<int>(std::min<int64_t>(rounded.exponent, Limits::max_exponent));
  return std::ldexp(static_cast<Float>(rounded.fraction.get_d()), exponent);
}

/// Six significant digits, at any magnitude.
std::string approximateText(const Real &number) {
  constexpr int64_t safeMagnitude = 1000;
  const auto decimalExponent =
      std::abs(number.magnitude()) < safeMagnitude
          ? 0
          : static_cast<int64_t>(static_cast<double>(number.magnitude() - 1) * std::log10(2.0));
  std::string text;
  llvm::raw_string_ostream out(text);
  out << llvm::format("%.6g", nearest<double>(number / powerOfTen(decimalExponent)));
  if (decimalExponent != 0)
    out << (decimalExponent > 0 ? "e+" : "e") << decimalExponent;
  return text;
}

} // namespace

uint64_t Constant::asUint64() const {
  if (data == nullptr)
    return small;
  const mpz_srcptr whole = mpq_numref(static_cast<const BigNumber *>(data)->fraction);
  return mpz_sgn(whole) < 0 ? -mpz_get_ui(whole) : mpz_get_ui(whole);
}

double Constant::asDouble() const {
  return data == nullptr ? static_cast<double>(small) : nearest<double>(BigNumber::load(*this));
}

float Constant::asFloat() const {
  return data == nullptr ? static_cast<float>(small) : nearest<float>(BigNumber::load(*this));
}

Constant Constant::real() const {
  return valueKind == Kind::Complex ? static_cast<const Constant *>(data)[0] : *this;
}

Constant Constant::imag() const {
  if (valueKind == Kind::Complex)
    return static_cast<const Constant *>(data)[1];
  return isKnown() ? ofInt(0) : *this;
}

size_t Constant::bitLength() const {
  if (data == nullptr)
    return llvm::bit_width(llvm::AbsoluteValue(small));
  return mpz_sizeinbase(mpq_numref(static_cast<const BigNumber *>(data)->fraction), 2);
}

int Constant::sign() const {
  if (valueKind == Kind::Complex)
    return imag().sign();
  if (data == nullptr)
    return static_cast<int>(small > 0) - static_cast<int>(small < 0);
  return mpq_sgn(static_cast<const BigNumber *>(data)->fraction);
}

std::string Constant::toText() const {
  constexpr size_t longestString = 72;
  constexpr size_t longestInteger = 200;
  switch (valueKind) {
  case Kind::Unknown: return "unknown";
  case Kind::Bool: return asBool() ? "true" : "false";
  case Kind::String:
    return quote(asString().take_front(longestString)) + (asString().size() > longestString ? "..." : "");
  case Kind::Complex: return "(" + real().toText() + " + " + imag().toText() + "i)";
  default:
    const Real number = BigNumber::load(*this);
    return valueKind == Kind::Int && bitLength() <= longestInteger ? number.fraction.get_str()
                                                                   : approximateText(number);
  }
}

std::string Constant::exactKey() const {
  if (valueKind == Kind::String)
    return "s" + asString().str();
  if (valueKind == Kind::Complex)
    return real().exactKey() + "i" + imag().exactKey();
  if (data == nullptr)
    return (isNumber() ? "n" : "b") + std::to_string(small);
  const Real number = BigNumber::load(*this);
  return "n" + number.fraction.get_str() + "p" + std::to_string(number.exponent);
}

} // namespace lowgo::types
