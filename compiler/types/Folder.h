// Exact arithmetic on constants.
#pragma once

#include "source/Arena.h"
#include "syntax/Token.h"
#include "types/Constant.h"

#include <llvm/ADT/DenseMap.h>

#include <optional>

namespace lowgo::types {

class Basic;

/// The largest untyped integer has this many bits, as in gc.
constexpr size_t maxIntegerBits = 512;
constexpr size_t maxStringBytes = size_t{1} << 28;

/// Makes constants, keeping their digits and bytes in an arena. An Unknown operand gives an Unknown result,
/// and so does a result that is too large to hold. Not thread-safe.
class Folder {
public:
  explicit Folder(source::Arena &arena) : arena(arena) {}

  Constant ofUint(uint64_t value);
  /// Unknown unless `value` is finite.
  Constant ofDouble(double value);
  Constant ofComplex(Constant real, Constant imag);
  /// The value of a well-formed literal.
  Constant ofLiteral(syntax::Token token, llvm::StringRef text);

  /// Add, Sub, Xor or Not. For Xor, `unsignedBits` is the width of an unsigned type, or else 0.
  Constant unary(syntax::Token op, Constant x, unsigned unsignedBits = 0);
  /// Any operator but shifts and comparisons. Div is exact, and the divisor must not be zero.
  Constant binary(syntax::Token op, Constant x, Constant y);
  /// Division of Ints, truncated towards zero.
  Constant quotient(Constant x, Constant y);
  Constant shift(syntax::Token op, Constant x, uint64_t count);
  static bool compare(syntax::Token op, Constant x, Constant y);

  /// The value that `x` has in `type`, rounded if that is a float or complex type, if it is representable.
  std::optional<Constant> represent(Constant x, const Basic &type);

private:
  Constant concatenate(llvm::StringRef left, llvm::StringRef right);
  Constant complexBinary(syntax::Token op, Constant x, Constant y);
  std::optional<Constant> round(Constant x, unsigned bytes);

  source::Arena &arena;
  /// The spare bytes after the ends of concatenated strings, which make a long sum take linear time.
  llvm::DenseMap<const char *, size_t> roomAfter;
};

} // namespace lowgo::types
