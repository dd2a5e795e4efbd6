// Concatenating, comparing and converting strings.
#include "abi/Entries.h"
#include "heap/Allocate.h"
#include "platform/Memory.h"
#include "values/Memory.h"
#include "values/Types.h"
#include "values/Utf8.h"

namespace lowgo::values {
namespace {

using abi::Backing;
using abi::lowgo_moveBytes;
using abi::String;
using Rune = std::int32_t;

/// Room for `length` bytes, which the caller fills.
LOWGO_INLINE Byte *roomFor(void *buffer, Int length) {
  return static_cast<Byte *>(
      buffer && length <= abi::stackBufferElements ? buffer : heap::allocate(length, false, length));
}

/// An array whose first `count` elements the caller fills.
LOWGO_INLINE Backing arrayFor(void *buffer, Int count, Word elementSize) {
  if (buffer && count <= abi::stackBufferElements) {
    zeroBytes(buffer, abi::stackBufferElements * elementSize);
    return {buffer, abi::stackBufferElements};
  }
  Word bytes = heap::slotBytes(count * elementSize);
  return {heap::allocate(bytes, false, count * elementSize), static_cast<Int>(bytes / elementSize)};
}

/// Whether a result that outlives the frame may share this operand's bytes: they are in the image or the
/// heap.
bool isShareable(String text) {
  return addressOf(text.data) <= INT32_MAX || heap::findObject(addressOf(text.data)).start != 0;
}

LOWGO_INLINE String concatenate(void *buffer, std::span<const String> parts) {
  Int length = 0;
  for (String part : parts)
    length += part.length;
  for (String part : parts)
    if (part.length == length && (buffer || isShareable(part)))
      return part;
  Byte *start = roomFor(buffer, length);
  for (Byte *end = start; String part : parts) {
    lowgo_moveBytes(end, part.data, part.length);
    end += part.length;
  }
  return {start, length};
}

/// Whether a word at `bytes` lies in one page of the machine, so that reading past a string's end is
/// harmless.
LOWGO_INLINE bool canLoadWord(const Byte *bytes) {
  return addressOf(bytes) % platform::systemPageBytes <= platform::systemPageBytes - sizeof(Word);
}

LOWGO_NOINLINE Int compareWhole(String left, String right) {
  Int order = compareBytes(left.data, right.data, std::min(left.length, right.length));
  if (order == 0)
    order = left.length - right.length;
  return static_cast<Int>(order > 0) - static_cast<Int>(order < 0);
}

} // namespace

extern "C" {

String lowgo_concatstring2(void *buffer, String left, String right) {
  const String parts[] = {left, right};
  return concatenate(buffer, parts);
}

String lowgo_concatstrings(void *buffer, const String *parts, Int count) {
  return concatenate(buffer, {parts, static_cast<Word>(count)});
}

LOWGO_FAST_PATH Int lowgo_cmpstring(String left, String right) {
  Word common = std::min(left.length, right.length);
  if (common > 0 && canLoadWord(left.data) && canLoadWord(right.data)) [[likely]] {
    // Most strings differ in their first word, which is compared without a branch on its length.
    Word excessBits = 8 * (sizeof(Word) - std::min<Word>(common, sizeof(Word)));
    Word ours = __builtin_bswap64(load<Word>(left.data)) >> excessBits;
    Word theirs = __builtin_bswap64(load<Word>(right.data)) >> excessBits;
    if (ours != theirs)
      return ours < theirs ? -1 : 1;
  }
  return compareWhole(left, right);
}

String lowgo_slicebytetostring(void *buffer, const void *data, Int length) {
  if (length == 0)
    return {};
  if (length == 1)
    return {reinterpret_cast<const Byte *>(&smallWords[*static_cast<const Byte *>(data)]), 1};
  Byte *bytes = roomFor(buffer, length);
  lowgo_moveBytes(bytes, data, length);
  return {bytes, length};
}

Backing lowgo_stringtoslicebyte(void *buffer, String text) {
  Backing array = arrayFor(buffer, text.length, 1);
  lowgo_moveBytes(array.data, text.data, text.length);
  return array;
}

String lowgo_slicerunetostring(void *buffer, const void *data, Int length) {
  std::span runes(static_cast<const Rune *>(data), length);
  Int capacity = 0;
  for (Rune rune : runes)
    capacity += encodedLength(rune);
  Byte *bytes = roomFor(buffer, capacity);
  Int size = 0;
  for (Rune rune : runes) {
    // Only if another goroutine is changing the runes.
    if (size + encodedLength(rune) > capacity)
      break;
    size += encodeRune(bytes + size, rune);
  }
  return {bytes, size};
}

Backing lowgo_stringtoslicerune(void *buffer, String text, Int count) {
  Backing array = arrayFor(buffer, count, sizeof(Rune));
  for (Int index = 0; Rune &rune : std::span(static_cast<Rune *>(array.data), count)) {
    abi::DecodedRune decoded = decodeRune(text, index);
    rune = static_cast<Rune>(decoded.rune);
    index = decoded.next;
  }
  return array;
}

String lowgo_intstring(void *buffer, Int rune) {
  if (rune >= 0 && rune < 0x80)
    return {reinterpret_cast<const Byte *>(&smallWords[rune]), 1};
  Byte *bytes = roomFor(buffer, maxRuneBytes);
  return {bytes, encodeRune(bytes, rune)};
}

Int lowgo_countrunes(String text) {
  Int count = 0;
  for (Int index = 0; index < text.length; index = decodeRune(text, index).next)
    ++count;
  return count;
}

abi::DecodedRune lowgo_decoderune(String text, Int index) { return decodeRune(text, index); }

} // extern "C"

} // namespace lowgo::values
