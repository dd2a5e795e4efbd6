// RBP always heads a sound chain of frames, except in the middle of a goroutine switch and in the memory
// routines, which may use it for data. But a function that has made no frame yet is not part of the chain.
#include "panic/Sample.h"

#include "abi/FrameTable.h"
#include "abi/Program.h"

namespace lowgo::panic {
namespace {

using abi::FrameInfo;
using scheduler::MachineFrame;

bool isCode(Word address) {
  return address >= addressOf(abi::lowgo_text_start) && address < addressOf(abi::lowgo_text_end);
}

bool followsDirectCall(Word address) {
  constexpr Word callBytes = 5;
  constexpr Byte callOpcode = 0xe8;
  return isCode(address - callBytes) && *pointerTo<Byte>(address - callBytes) == callOpcode;
}

/// The first frame above the interrupted code. It is the bottom one if that cannot be told.
MachineFrame callerOfInterrupted(const platform::SignalContext &context, const FrameInfo &function) {
  const MachineFrame own{context.rip, context.rbp};
  const MachineFrame ifFrameless{*pointerTo<Word>(context.rsp), context.rbp};
  if (own.isBottom())
    return own;
  if (function) {
    const bool hasFrame = context.rsp + function.frameBytes == context.rbp;
    return !hasFrame && isCode(ifFrameless.pc) ? ifFrameless : own.caller();
  }
  if (!isCode(context.rip) || own.isInMorestack()) // The kernel's clock routines keep frame pointers too.
    return own.caller();
  return followsDirectCall(ifFrameless.pc) ? ifFrameless : MachineFrame{};
}

class Recorder {
public:
  explicit Recorder(std::span<FrameId> frames) : frames(frames) {}

  /// Adds the logical frames at `address`, if all fit. runtime/pprof needs the outermost even of a wrapper.
  bool add(Word address) {
    const FrameInfo function = FrameInfo::find(address);
    if (!function)
      return true;
    Word end = count;
    abi::LogicalFrame frame = function.siteAt(address).innermost;
    for (Word depth = 0; end < frames.size(); ++depth, frame = function.callerOf(frame)) {
      if (!frame.isInlined() || !frame.source->isWrapper())
        frames[end++] = frameIdOf(address, depth);
      if (!frame.isInlined()) {
        count = end;
        return true;
      }
    }
    return false;
  }

  Word count = 0;

private:
  std::span<FrameId> frames;
};

} // namespace

Word sampleStack(const platform::SignalContext &context, std::span<FrameId> frames) {
  Recorder recorder(frames);
  recorder.add(context.rip);
  MachineFrame frame = callerOfInterrupted(context, FrameInfo::find(context.rip));
  while (!frame.isBottom() && recorder.add(frame.pc - 1))
    frame = frame.caller();
  return recorder.count;
}

} // namespace lowgo::panic
