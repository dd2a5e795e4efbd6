// Frame tables: what the runtime knows about a code address. They stand in for DWARF and .eh_frame.
//
// The backend gives every function, the runtime's C++ included, an IndexEntry and a record. The linker sorts
// the entries by address and drops both with an unused function. Assembly has neither.
//
//   record:    codeBytes frameBytes flags slot... sourceCount contextBytes livenessBytes
//              Source... context... [tracked gapStart gapWords stretch...] site...
//   site:      length [pad] position     the next `length` bytes of code have one position
//   position:  context line              `context` is 1 + the offset of one, or 0 for the function itself
//   context:   source [position]         `source` is doubled, and odd if it was inlined at `position`
//   stretch:   length live               what the calls in the next `length` bytes leave live, with one bit
//                                        for each that is set in `tracked`
//
// Numbers are LEB128, `line` signed and relative to the source's first line. Bit N of `flags` says that
// SavedRegister N has a slot, and hasPadsFlag that sites have a `pad`. Source 0 is the function itself.
//
// At every call but the one to __morestack, RBP points at the caller's RBP, with the return address above it.
// Decoding is linear in the size of the function, so cache what is needed often.
#pragma once

#include <cstdint>

namespace lowgo::abi {

constexpr const char *frameIndexSection = "lowgo_frame_index";
constexpr const char *frameRecordSection = "lowgo_frame_records";

enum SavedRegister : std::uint8_t { Rbx, R12, R13, R14, R15, SavedRegisterCount };
constexpr std::uint8_t hasPadsFlag = 1 << SavedRegisterCount;

/// A set of places that can hold a frame's values: the saved registers, then the first words below RBP.
using Places = std::uint64_t;
constexpr Places savedRegisterPlaces = (1 << SavedRegisterCount) - 1;
constexpr int frameWordCount = 64 - SavedRegisterCount;
/// Word 0 is the one just below RBP.
constexpr Places placeOfWord(std::uint64_t word) { return Places{1} << (SavedRegisterCount + word); }

/// Words of a frame, beyond those that Places can name, that never hold an address.
struct Gap {
  std::uint32_t start = 0; ///< Counted as for placeOfWord.
  std::uint32_t words = 0;
};

/// What the collector may skip in a frame.
struct Skippable {
  Places dead = 0;
  Gap gap;
};

struct IndexEntry {
  std::uint32_t entry;
  std::uint32_t record;
};

extern "C" const IndexEntry lowgo_frame_index_start[], lowgo_frame_index_end[];

/// A function of the source program, of which a machine function holds one or more.
struct [[gnu::packed]] Source {
  enum Flag : std::uint8_t {
    Wrapper = 1, ///< Made by the compiler; tracebacks leave it out.
    Native = 2,  ///< The runtime's C++. The name is its symbol, and it has no file or lines.
  };
  static constexpr int flagBits = 2;

  std::uint32_t nameAddress;
  std::uint32_t fileAddress;
  std::uint32_t lineAndFlags;

  /// Both end with a NUL.
  const char *name() const { return reinterpret_cast<const char *>(std::uintptr_t{nameAddress}); }
  const char *file() const { return reinterpret_cast<const char *>(std::uintptr_t{fileAddress}); }
  std::uint32_t startLine() const { return lineAndFlags >> flagBits; }
  bool isWrapper() const { return lineAndFlags & Wrapper; }
  bool isNative() const { return lineAndFlags & Native; }
};

/// One frame as Go code sees it. A machine frame holds one for each inlined call, and one more.
struct LogicalFrame {
  const Source *source;
  std::uint32_t line;
  std::uint32_t caller;

  bool isInlined() const { return caller != 0; }
};

struct CallSite {
  std::uintptr_t landingPad; ///< Zero if unwinding passes through.
  LogicalFrame innermost;
};

/// The decoded head of a function's record.
class FrameInfo {
public:
  /// The function that holds `address`. Pass a return address minus one. False for code without a table.
  static FrameInfo find(std::uintptr_t address) {
    const IndexEntry *low = lowgo_frame_index_start;
    for (auto count = lowgo_frame_index_end - low; count > 1; count -= count / 2)
      if (low[count / 2].entry <= address)
        low += count / 2;
    FrameInfo info(low->entry, reinterpret_cast<const std::uint8_t *>(std::uintptr_t{low->record}));
    return address - info.entry < info.codeBytes ? info : FrameInfo();
  }

  FrameInfo() = default;
  FrameInfo(std::uintptr_t entry, const std::uint8_t *record) : entry(entry) {
    codeBytes = readUnsigned(record);
    frameBytes = readUnsigned(record);
    flags = *record++;
    for (int saved = 0; saved < SavedRegisterCount; ++saved)
      if (flags >> saved & 1)
        slots[saved] = *record++;
    std::uint32_t sourceCount = readUnsigned(record);
    std::uint32_t contextBytes = readUnsigned(record);
    std::uint32_t livenessBytes = readUnsigned(record);
    sources = reinterpret_cast<const Source *>(record);
    contexts = record + sourceCount * sizeof(Source);
    liveness = contexts + contextBytes;
    sites = liveness + livenessBytes;
  }

  explicit operator bool() const { return entry != 0; }
  const Source &function() const { return sources[0]; }
  /// Whether it, or anything inlined into it, has a defer statement. That may need no landing pad.
  bool hasDefers() const { return flags & hasPadsFlag; }

  /// The site that holds `address`. The entry counts as the function's first line.
  CallSite siteAt(std::uintptr_t address) const {
    if (address == entry)
      return {0, {sources, sources->startLine(), 0}};
    const std::uint8_t *cursor = sites;
    for (std::uintptr_t end = entry;;) {
      end += readUnsigned(cursor);
      std::uint32_t pad = flags & hasPadsFlag ? readUnsigned(cursor) : 0;
      if (address < end)
        return {pad ? entry + pad : 0, readPosition(cursor)};
      for (int fields = 2; fields > 0; ++cursor)
        fields -= *cursor < 0x80;
    }
  }

  /// The frame into which `frame`, which must be inlined, was inlined.
  LogicalFrame callerOf(const LogicalFrame &frame) const { return readPosition(contexts + frame.caller); }

  /// Whether `offset` could be some frame's `caller`.
  bool hasContextAt(std::uintptr_t offset) const {
    return offset < static_cast<std::uintptr_t>(liveness - contexts);
  }

  /// Whether `skippableAt` knows the function.
  bool hasLiveness() const { return liveness != sites; }

  /// A place is dead if the function will not read it again once the call that holds `address` has ended.
  Skippable skippableAt(std::uintptr_t address) const {
    const std::uint8_t *cursor = liveness;
    Places tracked = readUnsigned<Places>(cursor);
    Gap gap{readUnsigned(cursor), readUnsigned(cursor)};
    Places live = 0;
    for (std::uintptr_t end = entry; end <= address;) {
      end += readUnsigned(cursor);
      live = readUnsigned<Places>(cursor);
    }
    Places dead = 0;
    for (; tracked != 0; tracked &= tracked - 1, live >>= 1)
      dead |= live & 1 ? 0 : tracked & -tracked;
    return {dead, gap};
  }

  std::uintptr_t entry = 0;
  std::uint32_t codeBytes = 0;
  /// RBP minus RSP in the body, which is what a landing pad expects.
  std::uint32_t frameBytes = 0;
  /// The caller's value of a register lies this many words below RBP. Zero if the function leaves it alone.
  std::uint8_t slots[SavedRegisterCount] = {};

private:
  template <class Number = std::uint32_t> static Number readUnsigned(const std::uint8_t *&cursor) {
    Number value = 0;
    for (int shift = 0;; shift += 7) {
      value |= Number{*cursor & 0x7fU} << shift;
      if (*cursor++ < 0x80)
        return value;
    }
  }

  /// The result wraps around, for adding to an unsigned number.
  static std::uint32_t readSigned(const std::uint8_t *&cursor) {
    const std::uint8_t *start = cursor;
    std::uint64_t value = readUnsigned(cursor);
    return cursor[-1] & 0x40 ? value - (std::uint64_t{1} << 7 * (cursor - start)) : value;
  }

  LogicalFrame readPosition(const std::uint8_t *cursor) const {
    LogicalFrame frame{sources, 0, 0};
    if (std::uint32_t number = readUnsigned(cursor)) {
      const std::uint8_t *context = contexts + number - 1;
      std::uint32_t source = readUnsigned(context);
      frame.source += source / 2;
      frame.caller = source % 2 ? context - contexts : 0;
    }
    frame.line = frame.source->startLine() + readSigned(cursor);
    return frame;
  }

  std::uint8_t flags = 0;
  const Source *sources = nullptr;
  const std::uint8_t *contexts = nullptr;
  const std::uint8_t *liveness = nullptr;
  const std::uint8_t *sites = nullptr;
};

} // namespace lowgo::abi
