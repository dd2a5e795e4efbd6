// Rounding, adding and storing real numbers.
#include "types/BigNumber.h"

namespace lowgo::types {
namespace {

constexpr int64_t maxExactBits = 4096;
constexpr int64_t mantissaBits = 512;

int64_t bitsOf(const mpz_class &value) { return static_cast<int64_t>(mpz_sizeinbase(value.get_mpz_t(), 2)); }

bool hasSmallTerms(const Real &x) {
  return bitsOf(x.fraction.get_num()) < maxExactBits && bitsOf(x.fraction.get_den()) < maxExactBits;
}

void copyInto(source::Arena &arena, mpz_ptr target, const mpz_class &value) {
  const size_t count = mpz_size(value.get_mpz_t());
  const auto limbs = arena.copy(llvm::ArrayRef(mpz_limbs_read(value.get_mpz_t()), count));
  mpz_roinit_n(target, limbs.data(), static_cast<mp_size_t>(count) * sgn(value));
}

} // namespace

int64_t Real::magnitude() const { return bitsOf(fraction.get_num()) - bitsOf(fraction.get_den()) + exponent; }

mpq_class Real::scaled(int64_t relativeTo) const {
  const int64_t shift = exponent - relativeTo;
  return shift >= 0 ? mpq_class(fraction << shift) : mpq_class(fraction >> -shift);
}

Real Real::rounded(int64_t bits, int64_t minExponent) const {
  if (fraction == 0 || magnitude() + 2 < minExponent)
    return {};
  // The estimate of the magnitude may be one too low.
  for (int64_t unit = std::max(magnitude() - bits, minExponent);; ++unit) {
    const mpq_class units = abs(scaled(unit));
    mpz_class whole = units.get_num() / units.get_den();
    if (bitsOf(whole) > bits)
      continue;
    const int versusHalf = cmp(2 * (units.get_num() - whole * units.get_den()), units.get_den());
    if (versusHalf > 0 || (versusHalf == 0 && mpz_odd_p(whole.get_mpz_t())))
      ++whole;
    return {mpq_class(whole * sgn(fraction)), unit};
  }
}

Real operator+(const Real &x, const Real &y) {
  if (x.fraction == 0 || y.fraction == 0)
    return x.fraction == 0 ? y : x;
  if (std::abs(x.magnitude() - y.magnitude()) > 4 * maxExactBits)
    return x.magnitude() > y.magnitude() ? x : y;
  return {x.fraction + y.scaled(x.exponent), x.exponent};
}

Real powerOfTen(int64_t power) {
  Real result{1};
  Real square{10};
  for (uint64_t rest = std::abs(power); rest != 0; rest >>= 1U) {
    if ((rest & 1U) != 0)
      result = result * square;
    square = square * square;
    if (!hasSmallTerms(square))
      square = square.rounded(maxExactBits / 2);
  }
  return power < 0 ? Real{1} / result : result;
}

Real BigNumber::load(Constant number) {
  number = number.real();
  const auto *big = static_cast<const BigNumber *>(number.data);
  return big == nullptr ? Real{mpq_class(number.small)} : Real{mpq_class(big->fraction), big->exponent};
}

Constant BigNumber::store(Real number, source::Arena &arena) {
  if (number.fraction == 0 || number.magnitude() < INT32_MIN)
    return Constant::ofInt(0);
  if (number.magnitude() >= INT32_MAX)
    return {};
  const bool isModerate = std::abs(number.magnitude()) < maxExactBits;
  if (isModerate && number.exponent != 0)
    number = {number.scaled()};
  if (!isModerate || !hasSmallTerms(number))
    number = number.rounded(mantissaBits);
  if (isModerate && number.exponent != 0)
    number = {number.scaled()};

  const bool isWhole = number.exponent == 0 && number.fraction.get_den() == 1;
  if (isWhole && number.fraction.get_num().fits_slong_p())
    return Constant::ofInt(number.fraction.get_num().get_si());
  auto *big = arena.make<BigNumber>();
  copyInto(arena, mpq_numref(big->fraction), number.fraction.get_num());
  copyInto(arena, mpq_denref(big->fraction), number.fraction.get_den());
  big->exponent = number.exponent;
  return {isWhole ? Constant::Kind::Int : Constant::Kind::Float, 0, big};
}

} // namespace lowgo::types
