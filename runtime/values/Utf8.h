// UTF-8 as Go reads and writes it: whatever is invalid becomes U+FFFD.
#pragma once

#include "platform/Base.h"

namespace lowgo::values {

constexpr Int replacementRune = 0xfffd;
constexpr Int maxRuneBytes = 4;

constexpr bool isValidRune(Int rune) {
  return rune >= 0 && rune <= 0x10ffff && (rune < 0xd800 || rune > 0xdfff);
}

constexpr Int encodedLength(Int rune) {
  if (!isValidRune(rune))
    rune = replacementRune;
  return 1 + (rune >= 0x80) + (rune >= 0x800) + (rune >= 0x10000);
}

/// Returns the number of bytes written.
inline Int encodeRune(Byte *out, Int rune) {
  if (!isValidRune(rune))
    rune = replacementRune;
  Int length = encodedLength(rune);
  for (Int index = length - 1; index > 0; --index, rune >>= 6)
    out[index] = 0x80 | (rune & 0x3f);
  out[0] = length == 1 ? rune : 0xff00 >> length | rune;
  return length;
}

/// An invalid sequence takes up one byte.
LOWGO_INLINE abi::DecodedRune decodeRune(abi::String text, Int index) {
  const Byte *bytes = text.data + index;
  Int lead = bytes[0];
  if (lead < 0x80)
    return {lead, index + 1};
  auto continues = [&](Int position) {
    return index + position < text.length && (bytes[position] & 0xc0) == 0x80;
  };
  auto bits = [&](Int position) -> Int { return bytes[position] & 0x3f; };
  if (lead >= 0xc2 && continues(1)) {
    if (lead < 0xe0)
      return {(lead & 0x1f) << 6 | bits(1), index + 2};
    if (lead < 0xf0 && continues(2))
      if (Int rune = (lead & 0xf) << 12 | bits(1) << 6 | bits(2); rune >= 0x800 && isValidRune(rune))
        return {rune, index + 3};
    if (lead >= 0xf0 && continues(2) && continues(3))
      if (Int rune = (lead & 0xf) << 18 | bits(1) << 12 | bits(2) << 6 | bits(3);
          rune >= 0x10000 && isValidRune(rune))
        return {rune, index + 4};
  }
  return {replacementRune, index + 1};
}

} // namespace lowgo::values
