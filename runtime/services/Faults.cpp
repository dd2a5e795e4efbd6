// debug.SetPanicOnFault. The signal handler returns as if the code that faulted had called
// runtime.panicFault.
//
// Deferred calls run from landing pads, which only calls lead to. In a program that asks for such panics, the
// compiler puts all of a deferring function inside a call that has a pad: see backend/Faults.h. It does not
// do so in the standard library, so a fault that would skip a deferred call there still ends the program.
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
using platform::SignalContext;
using scheduler::MachineFrame;

constexpr Word stackAlignment = 16;

// Between these steps the context is that of a call which has just been made: RSP points at the return
// address, and RBP and the saved registers are the caller's.

MachineFrame callerIn(const SignalContext &context) { return {*pointerTo<Word>(context.rsp), context.rbp}; }

void callFromFault(SignalContext &context) {
  context.rsp = context.rsp / stackAlignment * stackAlignment - sizeof(Word);
  *pointerTo<Word>(context.rsp) = context.rip + 1;
}

/// Takes off the frame that RBP points at.
void leaveFrame(SignalContext &context, const FrameInfo &function) {
  const Word *base = pointerTo<Word>(context.rbp);
  Word *const registers[] = {&context.rbx, &context.r12, &context.r13, &context.r14, &context.r15};
  for (int saved = 0; saved < abi::SavedRegisterCount; ++saved)
    if (function.slots[saved] != 0)
      *registers[saved] = *(base - function.slots[saved]);
  context.rsp = context.rbp + sizeof(Word);
  context.rbp = *base;
}

/// LLVM libc's memory routines have no frame table. They save only RBP, and that only on some paths.
void leaveMemoryRoutine(SignalContext &context) {
  if (context.rsp == context.rbp)
    leaveFrame(context, FrameInfo());
}

/// The runtime's frames may have used up the stack's reserve, which the panic needs.
void leaveNativeFrames(SignalContext &context) {
  for (;;) {
    const FrameInfo function = FrameInfo::find(callerIn(context).pc - 1);
    if (!function || !function.function().isNative())
      return;
    leaveFrame(context, function);
  }
}

/// Whether the first deferring function from `frame` on would run its deferred calls.
bool reachesDefers(MachineFrame frame) {
  for (; !frame.isBottom(); frame = frame.caller())
    if (FrameInfo function = FrameInfo::find(frame.pc - 1); function && function.hasDefers())
      return function.siteAt(frame.pc - 1).landingPad != 0;
  return true;
}

} // namespace

bool turnFaultIntoPanic(Word address, SignalContext &context) {
  if (!scheduler::current() || !localsOf(scheduler::current()).panicsOnFault || platform::isPinned())
    return false;
  SignalContext call = context;
  const FrameInfo function = FrameInfo::find(context.rip);
  if (!function)
    leaveMemoryRoutine(call);
  else if (function.function().isNative())
    leaveFrame(call, function);
  else if (function.hasDefers())
    return false;
  else
    callFromFault(call);
  const MachineFrame caller = callerIn(call);
  if (!FrameInfo::find(caller.pc - 1) && !caller.isInMorestack())
    return false;
  leaveNativeFrames(call);
  if (!reachesDefers(callerIn(call)))
    return false;
  context = call;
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
