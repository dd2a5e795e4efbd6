// The Go values that cross between compiled code and the runtime.
#pragma once

#include <cstdint>

namespace lowgo::abi {

using Int = std::int64_t;
using Word = std::uint64_t;

// Only the runtime knows these layouts.
struct Channel;
struct Panic;
struct Map;
// See Counts.h.
struct CountedSite;
// See Descriptors.h.
struct Type;
struct InterfaceType;
struct Itab;

struct String {
  const std::uint8_t *data;
  Int length;
};

/// A value of an interface type without methods.
struct Eface {
  const Type *type;
  void *data;
};

struct Complex {
  double real;
  double imaginary;
};

/// A func value points at one of these; the captured values follow `code`.
/// The callee finds the block in R13, swiftcc's context register.
struct Closure {
  void *code;
};

/// A slice's backing array. The caller knows the length.
struct Backing {
  void *data;
  Int capacity;
};

struct DecodedRune {
  Int rune;
  Int next;
};

/// The outcome of a map lookup. `element` points at a zero value when the key is absent.
struct MapSlot {
  void *element;
  bool found;
};

/// One case of a select. `element` is null for a receive whose value is dropped.
struct SelectCase {
  Channel *channel;
  void *element;
};

struct SelectResult {
  Int index; ///< -1 for the default case.
  bool recvOK;
};

struct TryReceiveResult {
  bool selected;
  alignas(Word) bool recvOK; ///< Aligned to come back in a register of its own.
};

/// A pending deferred call. A pooled record has its thunk in the memory that follows.
struct DeferRecord {
  DeferRecord *link;
  Closure *thunk;
  Word kind; ///< For the runtime's own use.
};

/// One global for each place that makes channels, so that reports can describe them.
struct ChannelSite {
  String type;
  Word madeAt; ///< The runtime fills in the return address of the call.
};

/// One zeroed global for each go statement, in which the runtime remembers the stack that it needed.
struct GoSite {
  Word stackHint;
};

/// The start of a map iterator, whose rest belongs to internal/runtime/maps. `key` is null at the end.
struct MapIterator {
  void *key;
  void *element;
  Word state[10];
};

/// Which index or slice bound failed, in the order of internal/abi.BoundsErrorCode.
enum class BoundsFault : std::uint8_t {
  Index,
  SliceHighLength,
  SliceHighCapacity,
  SliceLow,
  Slice3MaxLength,
  Slice3MaxCapacity,
  Slice3High,
  Slice3Low,
  ArrayConversion,
};

/// Added to a BoundsFault when the offending value has an unsigned type.
constexpr Int unsignedBound = 16;

/// A string conversion or concatenation that does not escape gets a buffer of this many elements.
constexpr Int stackBufferElements = 32;
constexpr Int maxSelectCases = 65536;
/// The size of `runtime.zeroVal`, which stands for absent map elements.
constexpr Int zeroValueBytes = 1024;

/// The address of every zero-size variable.
constexpr const char *zeroBaseSymbol = "lowgo_zerobase";
/// Go variables that hold pointers lie in sections with these prefixes, and the collector scans them.
constexpr const char *rootDataSection = ".data.roots";
constexpr const char *rootZeroSection = ".bss.roots";
/// 32-bit addresses of the unnamed composite types' descriptors, in no order.
constexpr const char *typeLinksSection = "lowgo_typelinks";

} // namespace lowgo::abi
