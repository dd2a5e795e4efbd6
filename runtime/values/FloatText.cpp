// Steele and White's method: produce digits, in exact arithmetic, until they can mean only one number.
// It is slow and small, which suits print. A program without imports cannot use strconv.
#include "values/FloatText.h"

#include <array>

namespace lowgo::values {
namespace {

/// A natural number below 2^1152, with its most significant limb first so that the arrays compare as numbers.
struct Natural {
  std::array<std::uint32_t, 36> limbs{};

  Natural(Word value, int shift) {
    limbs[limbs.size() - 1] = value;
    limbs[limbs.size() - 2] = value >> 32;
    for (; shift > 0; shift -= 16)
      multiply(1 << std::min(shift, 16));
  }

  auto operator<=>(const Natural &) const = default;

  void multiply(Int factor) { addMultiple(*this, factor - 1); }

  LOWGO_NOINLINE Natural &addMultiple(const Natural &other, Int factor) {
    Int carry = 0;
    for (Word index = limbs.size(); index-- > 0; carry >>= 32) {
      carry += limbs[index] + factor * other.limbs[index];
      limbs[index] = carry;
    }
    return *this;
  }
};

/// The number is 0.DIGITS times ten to the power of `point`.
struct Decimal {
  char digits[20];
  Word count;
  int point;
};

/// Of `mantissa` times two to the `exponent`. At a power of two the next lower number is half as far away.
Decimal shortestDecimal(Word mantissa, int exponent, bool isLowerCloser) {
  // The number is rest / unit. Anything less than `below` under it or `above` over it rounds to it.
  Natural rest(4 * mantissa, exponent);
  Natural unit(4, -exponent);
  Natural above(2, exponent);
  Natural below(isLowerCloser ? 1 : 2, exponent);
  auto isWithin = [isEven = mantissa % 2 == 0](const Natural &distance, const Natural &margin) {
    return isEven ? distance <= margin : distance < margin;
  };
  auto mayRoundUp = [&] { return isWithin(unit, Natural(rest).addMultiple(above, 1)); };

  Decimal decimal{};
  for (; mayRoundUp(); ++decimal.point)
    unit.multiply(10);
  for (;;) {
    for (Natural *number : {&rest, &above, &below})
      number->multiply(10);
    char digit = '0';
    for (; rest >= unit; ++digit)
      rest.addMultiple(unit, -1);
    bool down = isWithin(rest, below);
    bool up = mayRoundUp();
    if (up && down) {
      auto order = Natural(rest).addMultiple(rest, 1) <=> unit;
      up = order > 0 || (order == 0 && digit % 2 == 1);
    }
    if (digit + up == '0' && decimal.count == 0)
      --decimal.point;
    else
      decimal.digits[decimal.count++] = static_cast<char>(digit + up);
    if (up || down)
      return decimal;
  }
}

} // namespace

FloatText::FloatText(double number) { format(std::bit_cast<Word>(number), 52, 11); }

FloatText::FloatText(float number) { format(std::bit_cast<std::uint32_t>(number), 23, 8); }

void FloatText::append(std::string_view part) {
  copyBytes(text + length, part.data(), part.size());
  length += part.size();
}

void FloatText::format(Word bits, int fractionBits, int exponentBits) {
  Word fraction = bits & ((Word{1} << fractionBits) - 1);
  int allOnes = (1 << exponentBits) - 1;
  int biased = static_cast<int>(bits >> fractionBits) & allOnes;
  bool isNegative = bits >> (fractionBits + exponentBits);
  if (biased == allOnes) {
    append(fraction ? "NaN" : isNegative ? "-Inf" : "+Inf");
    return;
  }
  append(isNegative ? "-" : "");
  if (biased == 0 && fraction == 0) {
    append("0");
    return;
  }
  Decimal decimal =
      shortestDecimal(biased ? fraction | Word{1} << fractionBits : fraction,
                      std::max(biased, 1) - allOnes / 2 - fractionBits, fraction == 0 && biased > 1);
  layOut({decimal.digits, decimal.count}, decimal.point);
}

void FloatText::layOut(std::string_view digits, int point) {
  int exponent = point - 1;
  bool isScientific = exponent < -4 || exponent >= 6;
  if (isScientific)
    point = 1;
  int count = static_cast<int>(digits.size());
  for (int index = std::min(point - 1, 0); index < std::max(count, point); ++index) {
    if (index == point)
      append(".");
    text[length++] = index >= 0 && index < count ? digits[index] : '0';
  }
  if (!isScientific)
    return;
  append(exponent < 0 ? "e-" : "e+");
  exponent = std::max(exponent, -exponent);
  for (int power = exponent < 100 ? 10 : 100; power > 0; power /= 10)
    text[length++] = static_cast<char>('0' + exponent / power % 10);
}

} // namespace lowgo::values
