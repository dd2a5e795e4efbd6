// Goroutine stacks: chains of segments that never move.
#pragma once

#include "platform/ThreadBlock.h"

extern "C" const lowgo::Byte __morestack[], lowgo_morestackReturn[], lowgo_morestackEnd[]; // NOLINT

namespace lowgo::scheduler {

/// LOWGO_STACKSTRESS: each segment is as small as it can be, so that most calls cross an edge.
extern bool usesSmallestSegments;

/// The least size of a first segment for a goroutine from `site`, which may be null.
Word wantedStackBytes(abi::GoSite *site);

platform::Segment *newStack(Word bytes);
platform::Segment *newMainStack();
void freeStack(platform::Segment *first);

/// Frees the segments deeper than `segment`. Call it from another stack, or it could move onto one of them.
void freeSpareSegments(platform::Segment *segment);

/// One machine frame, in a walk along the frame pointers.
struct MachineFrame {
  Word pc; ///< The return address into the frame's function.
  Word base;

  bool isInMorestack() const { return pc > addressOf(__morestack) && pc < addressOf(lowgo_morestackEnd); }
  /// True in the frame of the assembly that begins every goroutine.
  bool isBottom() const { return base == 0; }

  MachineFrame caller() const {
    const Word *words = pointerTo<Word>(base);
    return {words[1], words[0]};
  }
};

/// That of the function into which this is inlined, even if its call has moved to another segment.
LOWGO_INLINE Word returnAddress() {
  MachineFrame caller = MachineFrame{0, addressOf(__builtin_frame_address(0))}.caller();
  return caller.isInMorestack() ? caller.caller().pc : caller.pc;
}

} // namespace lowgo::scheduler
