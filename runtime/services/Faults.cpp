// debug.SetPanicOnFault, as far as it can be honoured.
//
// Deferred calls run from landing pads, which only calls lead to, and LLVM deletes a pad that it thinks no
// call can reach. So a fault becomes a panic only if no function that it would leave without passing a pad
// has a defer. Any other fault ends the program, as it does by default.
#include "abi/FrameTable.h"
#include "platform/Signal.h"
#include "scheduler/Scheduler.h"
#include "scheduler/Stack.h"
#include "services/Services.h"

#include <utility>

extern "C" [[noreturn]] void lowgo_panicFault(lowgo::Word address) asm("runtime.panicFault");

namespace lowgo::services {
namespace {

using abi::FrameInfo;
using scheduler::MachineFrame;

constexpr Word stackAlignment = 16;

bool wouldSkipDefers(MachineFrame frame) {
  for (; !frame.isBottom(); frame = frame.caller())
    if (FrameInfo function = FrameInfo::find(frame.pc - 1); function && function.hasDefers())
      return function.siteAt(frame.pc - 1).landingPad == 0;
  return false;
}

} // namespace

bool turnFaultIntoPanic(Word address, platform::SignalContext &context) {
  if (!scheduler::current() || !localsOf(scheduler::current()).panicsOnFault || platform::isPinned())
    return false;
  FrameInfo function = FrameInfo::find(context.rip);
  if (!function || function.function().isNative() || function.hasDefers())
    return false;
  // A function may do without a frame, or make it late. If its frame is aligned, RSP shows which is the case.
  if (function.frameBytes % stackAlignment != 0)
    return false;
  bool hasFrame = context.rsp % stackAlignment == 0;
  if (wouldSkipDefers(hasFrame ? MachineFrame{context.rip + 1, context.rbp}
                               : MachineFrame{*pointerTo<Word>(context.rsp), context.rbp}))
    return false;
  if (hasFrame) {
    context.rsp -= sizeof(Word);
    *pointerTo<Word>(context.rsp) = context.rip + 1;
  }
  context.rip = reinterpret_cast<Word>(lowgo_panicFault);
  context.rdi = address;
  return true;
}

extern "C" bool lowgo_setPanicOnFault(bool panics) {
  if (panics)
    interceptFaults();
  return std::exchange(localsOf(scheduler::current()).panicsOnFault, panics);
}

} // namespace lowgo::services
