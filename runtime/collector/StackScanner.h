// The roots on a goroutine's stack, without the registers and spill slots that its functions have done with.
#pragma once

#include "abi/FrameTable.h"
#include "collector/Marker.h"
#include "platform/ThreadBlock.h"

namespace lowgo::collector {

/// What a function's frame holds at one return address.
struct FrameRule {
  std::uint32_t pc;
  std::uint32_t frameBytes;
  abi::Places deadRegisters;
  abi::Places skippedWords; ///< The dead ones, and those with the caller's registers. Bit N is word N.
  abi::Gap gap;
  std::uint8_t slots[abi::SavedRegisterCount];
  enum Kind : std::uint8_t { Compiled, Assembly, Unknown } kind;
};

/// Each marker has its own.
class StackScanner {
public:
  void beginCollection() { framesLeft = framesPerCollection; }
  void add(Marker &marker, const platform::Context &context);

private:
  /// Going frame by frame is slower than taking every word. Beyond these, that is done instead.
  static constexpr Word framesPerCollection = 8192;
  static constexpr Word framesPerStack = 256;
  static constexpr Word cachedRules = 256;

  const FrameRule &ruleAt(Word pc);

  Word framesLeft = 0;
  FrameRule rules[cachedRules] = {};
};

} // namespace lowgo::collector
