// Arithmetic on constants. Numbers that fit in 64 bits never reach GMP.
#include "types/Folder.h"

#include "syntax/Characters.h"
#include "types/BigNumber.h"
#include "types/Type.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CheckedArithmetic.h>

#include <cmath>

namespace lowgo::types {
namespace {

using syntax::Token;

/// Past this, a literal's exponent overflows or underflows whatever its mantissa is.
constexpr int64_t hugeExponent = int64_t{1} << 33;

mpz_class wholeOf(Constant x) { return BigNumber::load(x).fraction.get_num(); }

/// The value of a number literal without its `i`. An integer with a leading 0 is octal if `mayBeOctal`.
Real parseNumber(llvm::StringRef literal, bool mayBeOctal) {
  std::string lowered = literal.lower();
  std::erase(lowered, '_');
  llvm::StringRef text = lowered;
  int base = mayBeOctal && text.starts_with("0") ? 8 : 10;
  for (const auto &[prefix, prefixed] : {std::pair{"0x", 16}, {"0o", 8}, {"0b", 2}})
    if (lowered.starts_with(prefix) && text.consume_front(prefix))
      base = prefixed;

  auto [mantissa, exponentText] = text.split(base == 16 ? 'p' : 'e');
  const auto [whole, fraction] = mantissa.split('.');
  const bool isNegative = exponentText.consume_front("-");
  int64_t exponent = 0;
  if (!exponentText.empty() && exponentText.ltrim('+').getAsInteger(10, exponent))
    exponent = hugeExponent;
  exponent = std::min(exponent, hugeExponent) * (isNegative ? -1 : 1);

  const mpq_class digits(mpz_class((whole + fraction).str(), base));
  const auto places = static_cast<int64_t>(fraction.size());
  return base == 16 ? Real{digits, exponent - 4 * places} : Real{digits} * powerOfTen(exponent - places);
}

std::optional<int64_t> smallBinary(Token op, int64_t x, int64_t y) {
  switch (op) {
  case Token::Add: return llvm::checkedAdd(x, y);
  case Token::Sub: return llvm::checkedSub(x, y);
  case Token::Mul: return llvm::checkedMul(x, y);
  case Token::Rem: return y == -1 ? 0 : x % y;
  case Token::And: return x & y;
  case Token::Or: return x | y;
  case Token::Xor: return x ^ y;
  case Token::AndNot: return x & ~y;
  default: return std::nullopt;
  }
}

Real bigBinary(Token op, const Real &x, const Real &y) {
  const mpz_class &left = x.fraction.get_num();
  const mpz_class &right = y.fraction.get_num();
  switch (op) {
  case Token::Add: return x + y;
  case Token::Sub: return x + -y;
  case Token::Mul: return x * y;
  case Token::Div: return x / y;
  case Token::Rem: return {mpz_class(left % right)};
  case Token::And: return {mpz_class(left & right)};
  case Token::Or: return {mpz_class(left | right)};
  case Token::Xor: return {mpz_class(left ^ right)};
  default: return {mpz_class(left & ~right)};
  }
}

/// Negative, zero or positive. Booleans and complex numbers are only told apart.
int order(Constant x, Constant y) {
  if (x.kind() == Constant::Kind::String)
    return x.asString().compare(y.asString());
  if (x.kind() == Constant::Kind::Bool)
    return x.asBool() == y.asBool() ? 0 : 1;
  if (x.kind() == Constant::Kind::Complex || y.kind() == Constant::Kind::Complex)
    return order(x.real(), y.real()) == 0 && order(x.imag(), y.imag()) == 0 ? 0 : 1;
  if (x.fitsInt64() && y.fitsInt64())
    return static_cast<int>(x.asInt64() > y.asInt64()) - static_cast<int>(x.asInt64() < y.asInt64());
  return sgn((BigNumber::load(x) + -BigNumber::load(y)).fraction);
}

bool fitsInteger(Constant x, const Basic &type) {
  if (type.isUntyped())
    return true;
  const auto bits = static_cast<unsigned>(type.size() * 8);
  if (type.isUnsigned())
    return x.sign() >= 0 && x.bitLength() <= bits;
  return x.fitsInt64() && llvm::isIntN(bits, x.asInt64());
}

} // namespace

Constant Folder::ofUint(uint64_t value) {
  return value <= INT64_MAX ? Constant::ofInt(static_cast<int64_t>(value))
                            : BigNumber::store({mpq_class(value)}, arena);
}

Constant Folder::ofDouble(double value) {
  return std::isfinite(value) ? BigNumber::store({mpq_class(value)}, arena) : Constant();
}

Constant Folder::ofComplex(Constant real, Constant imag) {
  if (!real.isKnown() || !imag.isKnown())
    return {};
  if (imag.isZero())
    return real;
  return {Constant::Kind::Complex, 0, arena.copy(std::array{real, imag}).data()};
}

Constant Folder::ofLiteral(Token token, llvm::StringRef text) {
  switch (token) {
  case Token::StringLiteral:
    if (!text.contains(text.front() == '`' ? '\r' : '\\'))
      return Constant::ofString(text.drop_front().drop_back());
    return Constant::ofString(arena.save(syntax::unquote(text)));
  case Token::RuneLiteral: return Constant::ofInt(syntax::decodeQuoted(text.drop_front(), '\'').value);
  case Token::ImaginaryLiteral:
    return ofComplex(Constant::ofInt(0), BigNumber::store(parseNumber(text.drop_back(), false), arena));
  default:
    if (uint64_t value = 0; token == Token::IntLiteral && !text.getAsInteger(0, value))
      return ofUint(value);
    return BigNumber::store(parseNumber(text, token == Token::IntLiteral), arena);
  }
}

Constant Folder::unary(Token op, Constant x, unsigned unsignedBits) {
  switch (op) {
  case Token::Sub: return binary(Token::Sub, Constant::ofInt(0), x);
  case Token::Not: return x.isKnown() ? Constant::ofBool(!x.asBool()) : x;
  case Token::Xor:
    return binary(op, x, unsignedBits == 0 ? Constant::ofInt(-1) : ofUint(llvm::maxUIntN(unsignedBits)));
  default: return x;
  }
}

Constant Folder::binary(Token op, Constant x, Constant y) {
  if (!x.isKnown() || !y.isKnown())
    return {};
  if (x.kind() == Constant::Kind::Bool)
    return Constant::ofBool(op == Token::AndAnd ? x.asBool() && y.asBool() : x.asBool() || y.asBool());
  if (x.kind() == Constant::Kind::String)
    return concatenate(x.asString(), y.asString());
  if (x.kind() == Constant::Kind::Complex || y.kind() == Constant::Kind::Complex)
    return complexBinary(op, x, y);
  if (x.fitsInt64() && y.fitsInt64())
    if (const std::optional<int64_t> result = smallBinary(op, x.asInt64(), y.asInt64()))
      return Constant::ofInt(*result);
  return BigNumber::store(bigBinary(op, BigNumber::load(x), BigNumber::load(y)), arena);
}

Constant Folder::complexBinary(Token op, Constant x, Constant y) {
  const Real a = BigNumber::load(x);
  const Real b = BigNumber::load(x.imag());
  const Real c = BigNumber::load(y);
  const Real d = BigNumber::load(y.imag());
  const auto make = [&](const Real &real, const Real &imag) {
    return ofComplex(BigNumber::store(real, arena), BigNumber::store(imag, arena));
  };
  if (op == Token::Mul)
    return make(a * c + -(b * d), b * c + a * d);
  if (op != Token::Div)
    return make(bigBinary(op, a, c), bigBinary(op, b, d));
  const Real norm = c * c + d * d;
  return make((a * c + b * d) / norm, (b * c + -(a * d)) / norm);
}

Constant Folder::concatenate(llvm::StringRef left, llvm::StringRef right) {
  const size_t length = left.size() + right.size();
  if (length > maxStringBytes)
    return {};
  if (left.empty() || right.empty())
    return Constant::ofString(left.empty() ? right : left);
  size_t room = roomAfter.lookup(left.end());
  char *bytes = const_cast<char *>(left.data());
  if (room >= right.size()) {
    roomAfter.erase(left.end());
  } else {
    room = right.size() + length / 2;
    // The extra byte keeps the end of a full buffer from being the start of something else.
    bytes = arena.allocate<char>(left.size() + room + 1);
    llvm::copy(left, bytes);
  }
  llvm::copy(right, bytes + left.size());
  roomAfter[bytes + length] = room - right.size();
  return Constant::ofString({bytes, length});
}

Constant Folder::quotient(Constant x, Constant y) {
  if (!x.isKnown() || !y.isKnown())
    return {};
  if (x.fitsInt64() && y.fitsInt64() && y.asInt64() > 0)
    return Constant::ofInt(x.asInt64() / y.asInt64());
  return BigNumber::store({mpz_class(wholeOf(x) / wholeOf(y))}, arena);
}

Constant Folder::shift(Token op, Constant x, uint64_t count) {
  constexpr uint64_t widestSmall = 63;
  if (!x.isKnown())
    return x;
  if (x.fitsInt64() && op == Token::Shr)
    return Constant::ofInt(x.asInt64() >> std::min(count, widestSmall));
  if (count < widestSmall && op == Token::Shl)
    return binary(Token::Mul, x, Constant::ofInt(int64_t{1} << count));
  if (op == Token::Shr)
    return BigNumber::store({mpz_class(wholeOf(x) >> count)}, arena);
  return BigNumber::store({wholeOf(x), static_cast<int64_t>(std::min<uint64_t>(count, hugeExponent))}, arena);
}

bool Folder::compare(Token op, Constant x, Constant y) {
  const int sign = order(x, y);
  switch (op) {
  case Token::Equal: return sign == 0;
  case Token::NotEqual: return sign != 0;
  case Token::Less: return sign < 0;
  case Token::LessEqual: return sign <= 0;
  case Token::Greater: return sign > 0;
  default: return sign >= 0;
  }
}

std::optional<Constant> Folder::round(Constant x, unsigned bytes) {
  constexpr size_t alwaysExactBits = 24;
  if (x.fitsInt64() && x.bitLength() <= alwaysExactBits)
    return x;
  const Constant rounded = ofDouble(bytes == sizeof(float) ? x.asFloat() : x.asDouble());
  return rounded.isKnown() ? std::optional(rounded) : std::nullopt;
}

std::optional<Constant> Folder::represent(Constant x, const Basic &type) {
  const auto onlyIf = [&](bool fits) { return fits ? std::optional(x) : std::nullopt; };
  if (!x.isKnown())
    return x;
  if (type.isInteger())
    return onlyIf(x.kind() == Constant::Kind::Int && fitsInteger(x, type));
  if (!type.isNumeric())
    return onlyIf(x.kind() == Constant::Kind::Bool ? type.isBoolean() : !x.isNumber() && type.isString());
  if (!x.isNumber() || (type.isFloat() && x.kind() == Constant::Kind::Complex))
    return std::nullopt;
  if (type.isUntyped())
    return x;
  if (type.isFloat())
    return round(x, type.size());
  const std::optional<Constant> real = round(x.real(), type.size() / 2);
  const std::optional<Constant> imag = round(x.imag(), type.size() / 2);
  return real && imag ? std::optional(ofComplex(*real, *imag)) : std::nullopt;
}

} // namespace lowgo::types
