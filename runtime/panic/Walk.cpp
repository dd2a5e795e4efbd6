// From machine frames to logical ones.
//
// While a pad runs deferred calls, the frames that the panic came through are gone, and the pad's own frame
// is no longer at the call that panicked. So on reaching such a frame the walk shows only what is inlined
// into the pad, then the panic, then the frames in the panic's record, of which the last is this one as it
// was.
#include "panic/Walk.h"

#include "abi/FrameTable.h"
#include "abi/Program.h"
#include "scheduler/World.h"

#include <bit>

extern "C" const lowgo::Byte lowgo_goroutineStart[];
extern "C" void lowgo_gopanic(lowgo::abi::Eface);

namespace lowgo::panic {
namespace {

using abi::FrameInfo;
using abi::LogicalFrame;
using scheduler::MachineFrame;

/// Bounds the recursion over panics that aborted one another.
constexpr int maxNesting = 100;

/// In place of a depth, such an id has LogicalFrame::caller of the inlined callee.
constexpr FrameId namesCallFlag = FrameId{1} << 62;

FrameId panicFrame() { return reinterpret_cast<Word>(lowgo_gopanic) + 1; }
FrameId bottomFrame() { return addressOf(lowgo_goroutineStart) + 1; }

Word logicalFramesAt(Word pc) {
  FrameInfo info = FrameInfo::find(pc - 1);
  if (!info)
    return 0;
  Word count = 1;
  for (LogicalFrame frame = info.siteAt(pc - 1).innermost; frame.isInlined(); frame = info.callerOf(frame))
    ++count;
  return count;
}

/// A bit for each logical frame at `pc` that is neither a wrapper nor native, from the innermost 64.
Word findShownDepths(Word pc) {
  FrameInfo info = FrameInfo::find(pc - 1);
  if (!info || info.function().isNative())
    return 0;
  Word depths = 0;
  LogicalFrame frame = info.siteAt(pc - 1).innermost;
  for (Word bit = 1; bit != 0; bit <<= 1, frame = info.callerOf(frame)) {
    if (!frame.source->isWrapper() && !frame.source->isNative())
      depths |= bit;
    if (!frame.isInlined())
      break;
  }
  return depths;
}

/// Its functions return false once the visitor has had enough.
class Walker {
public:
  Walker(const abi::Panic *panics, FrameVisitor visit) : panics(panics), visit(visit) {}

  bool machineFrame(MachineFrame frame, int nesting = 0) {
    if (!panics || panics->landingBase != frame.base || nesting > maxNesting)
      return logicalFrames(frame.pc, ~Word{0});
    Word here = logicalFramesAt(frame.pc);
    return logicalFrames(frame.pc, here - std::min(here, logicalFramesAt(panics->landingPc))) &&
           unwoundFrames(nesting + 1);
  }

  bool unwoundFrames(int nesting = 0) {
    const abi::Panic *panic = panics;
    panics = panic->older;
    return (panic->isGoexit || visit(panicFrame())) &&
           std::ranges::all_of(panic->trace(),
                               [&](MachineFrame frame) { return machineFrame(frame, nesting); });
  }

private:
  bool logicalFrames(Word pc, Word most) {
    for (Word depths = shownDepths.get(pc, findShownDepths); depths != 0; depths &= depths - 1) {
      Word depth = std::countr_zero(depths);
      if (depth < most && !visit(frameIdOf(pc - 1, depth)))
        return false;
    }
    return true;
  }

  const abi::Panic *panics;
  FrameVisitor visit;
  Recent<Word, 8> shownDepths;
};

} // namespace

void walkFrom(MachineFrame frame, const abi::Panic *panics, FrameVisitor visit) {
  Walker walker(panics, visit);
  for (; !frame.isBottom(); frame = frame.caller())
    if (!walker.machineFrame(frame))
      return;
  visit(bottomFrame());
}

void walkUnwound(const abi::Panic *panic, FrameVisitor visit) {
  if (Walker(panic, visit).unwoundFrames())
    visit(bottomFrame());
}

LOWGO_NOINLINE void walkFrames(FrameVisitor visit) {
  MachineFrame here{0, addressOf(__builtin_frame_address(0))};
  walkFrom(here.caller(), scheduler::current() ? scheduler::current()->panics : nullptr, visit);
}

void walkFrames(scheduler::Goroutine *goroutine, FrameVisitor visit) {
  if (goroutine->phase == scheduler::Phase::Unstarted) {
    Word code = goroutine->scratch[0] ? goroutine->scratch[0] : *pointerTo<Word>(goroutine->scratch[1]);
    if (visit(code))
      visit(bottomFrame());
  } else if (const platform::Context *context = scheduler::contextOf(goroutine)) {
    walkFrom({context->pc, context->rbp}, goroutine->panics, visit);
  }
}

FrameId independentOfCallee(FrameId id) {
  const Word address = static_cast<std::uint32_t>(id);
  if (id == address)
    return id;
  const FrameInfo info = FrameInfo::find(address);
  LogicalFrame callee = info.siteAt(address).innermost;
  for (Word depth = id >> depthShift; depth > 1; --depth)
    callee = info.callerOf(callee);
  // Past the prologue, because programs step back from a program counter, some of them twice.
  constexpr Word prologueBytes = 4;
  return frameIdOf(info.entry + prologueBytes, callee.caller) | namesCallFlag;
}

FrameDescription describeFrame(FrameId id) {
  if (panicFrame() - id <= 1)
    return {"runtime.gopanic", "lowgo/src/runtime/panic/Unwind.S", 1, panicFrame() - 1, false, 1};
  if (bottomFrame() - id <= 1)
    return {"runtime.goexit", "lowgo/src/runtime/scheduler/Switch.S", 1, bottomFrame() - 1, false, 1};
  Word address = static_cast<std::uint32_t>(id);
  FrameInfo info = FrameInfo::find(address);
  if (!info)
    return {};
  const Word above = (id & ~namesCallFlag) >> depthShift;
  const bool namesCall = id & namesCallFlag;
  if (namesCall && !info.hasContextAt(above))
    return {};
  LogicalFrame frame = namesCall ? info.callerOf({.caller = static_cast<std::uint32_t>(above)})
                                 : info.siteAt(address).innermost;
  for (Word depth = namesCall ? 0 : above; depth > 0; --depth) {
    if (!frame.isInlined())
      return {};
    frame = info.callerOf(frame);
  }
  std::string_view file = frame.source->isNative() ? "" : frame.source->file();
  std::string_view distribution;
  if (std::string_view prefix = abi::libraryPrefix; file.starts_with(prefix)) {
    file.remove_prefix(prefix.size());
    distribution = abi::lowgo_goroot;
  }
  return {frame.source->name(),      file,        frame.line, info.entry, frame.isInlined(),
          frame.source->startLine(), distribution};
}

} // namespace lowgo::panic
