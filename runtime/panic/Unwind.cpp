// Panic, Goexit and recover. abi/Entries.def shows the landing pad that these work with.
//
// Unwinding follows the frame pointers to the next call that has a pad, picking up saved registers on the
// way. Each goroutine lists its panics, newest first. An aborted one stays listed, for the report, until the
// one that aborted it is recovered.
#include "panic/Panic.h"

#include "abi/FrameTable.h"
#include "heap/Heap.h"
#include "panic/Record.h"
#include "platform/Text.h"
#include "scheduler/Scheduler.h"
#include "scheduler/Stack.h"
#include "scheduler/Worker.h"

#include <utility>

extern "C" {
[[noreturn]] void lowgo_goexit();
[[noreturn]] void lowgo_land(lowgo::platform::Context *context, lowgo::Word stackPointer);
lowgo::abi::Eface lowgo_newPanicNilError() asm("runtime.newPanicNilError");
[[noreturn]] void lowgo_panicPlain(lowgo::abi::String) asm("runtime.panicPlain");
[[noreturn]] void lowgo_panicError(lowgo::abi::String) asm("runtime.panicError");
}

namespace lowgo::panic {
namespace {

using abi::Panic;
using platform::Context;
using scheduler::current;
using scheduler::MachineFrame;

/// Past this many, only the outermost frame so far is kept as well.
constexpr Word maxRecordedFrames = 1 << 16;
constexpr Word cachedRules = 1024;

/// How to unwind at one return address.
struct Rule {
  std::uint32_t pc;
  std::uint32_t landingPad;
  std::uint32_t frameBytes;
  std::uint8_t slots[abi::SavedRegisterCount];
};

LOWGO_NOINLINE void decodeRule(Rule &rule, Word pc) {
  rule = {static_cast<std::uint32_t>(pc), 0, 0, {}};
  // Assembly that calls Go code has a plain frame, and saves nothing else.
  if (abi::FrameInfo info = abi::FrameInfo::find(pc - 1)) {
    rule.landingPad = info.siteAt(pc - 1).landingPad;
    rule.frameBytes = info.frameBytes;
    std::ranges::copy(info.slots, rule.slots);
  }
}

LOWGO_INLINE const Rule &ruleAt(Word pc) {
  void *&cache = scheduler::currentThread()->unwindCache;
  if (!cache) [[unlikely]]
    cache = platform::mapMemory(cachedRules * sizeof(Rule));
  Rule &rule = static_cast<Rule *>(cache)[(pc ^ pc / cachedRules) % cachedRules];
  if (rule.pc != pc) [[unlikely]]
    decodeRule(rule, pc);
  return rule;
}

LOWGO_INLINE void restoreRegisters(Context &registers, const Rule &rule, Word base) {
  auto restore = [&](Word &value, abi::SavedRegister which) {
    value = *(rule.slots[which] ? pointerTo<Word>(base) - rule.slots[which] : &value);
  };
  restore(registers.rbx, abi::Rbx);
  restore(registers.r12, abi::R12);
  restore(registers.r13, abi::R13);
  restore(registers.r14, abi::R14);
  restore(registers.r15, abi::R15);
}

LOWGO_NOINLINE void makeRoomForFrame(Panic *panic) {
  if (panic->frameCapacity == maxRecordedFrames) {
    --panic->frameCount;
    return;
  }
  Word capacity = std::max<Word>(2 * panic->frameCapacity, 16);
  void *frames = heap::allocateUninitialized(capacity * sizeof(MachineFrame));
  copyBytes(frames, panic->frames, panic->frameCount * sizeof(MachineFrame));
  panic->frames = static_cast<MachineFrame *>(frames);
  panic->frameCapacity = capacity;
}

void countPanic(Int change) { bump(scheduler::currentWorker()->panicBalance, change); }

/// With `isResuming`, the first frame is one that the panic has landed in and recorded already.
[[noreturn]] LOWGO_INLINE void unwind(Panic *panic, Context &registers, bool isResuming) {
  for (MachineFrame frame{registers.pc, registers.rbp}; !frame.isBottom(); frame = frame.caller()) {
    if (frame.isInMorestack()) [[unlikely]] {
      registers.segment = registers.segment->previous;
      continue;
    }
    if (!std::exchange(isResuming, false)) {
      if (panic->frameCount == panic->frameCapacity) [[unlikely]]
        makeRoomForFrame(panic);
      panic->frames[panic->frameCount++] = frame;
    }
    const Rule &rule = ruleAt(frame.pc);
    if (rule.landingPad) {
      registers.rbp = panic->landingBase = frame.base;
      registers.pc = rule.landingPad;
      lowgo_land(&registers, frame.base - rule.frameBytes);
    }
    restoreRegisters(registers, rule, frame.base);
  }
  if (!panic->isGoexit)
    reportUnrecovered();
  for (const Panic *aborted = panic->older; aborted; aborted = aborted->older)
    countPanic(aborted->isGoexit ? 0 : -1);
  scheduler::exitGoroutine();
}

LOWGO_INLINE Panic *pushPanic(abi::Eface value, bool isGoexit) {
  if (platform::isOnSystemStack()) [[unlikely]]
    fatal("panic on system stack");
  Panic *panic = std::exchange(scheduler::currentThread()->sparePanic, nullptr);
  if (!panic) [[unlikely]]
    panic = heap::make<Panic>();
  *panic = {.older = current()->panics,
            .value = value,
            .isGoexit = isGoexit,
            .frames = panic->frames,
            .frameCapacity = panic->frameCapacity};
  return current()->panics = panic;
}

} // namespace

/// Drops a recovered panic and those that it aborted. Returns the Goexit among them, which must go on.
LOWGO_NOINLINE Panic *dropRecovered(Panic *panic) {
  Panic *older = panic->older;
  for (countPanic(-1); older && older->isAborted && !older->isGoexit; older = older->older)
    countPanic(-1);
  current()->panics = older;
  panic->older = nullptr;
  panic->value = {};
  scheduler::currentThread()->sparePanic = panic;
  if (!older || !older->isAborted)
    return nullptr;
  older->isAborted = false;
  older->landingBase = panic->landingBase;
  older->landingPc = panic->landingPc;
  return older;
}

extern "C" {

[[noreturn]] void lowgo_beginPanic(abi::Eface value, Context *registers) {
  Panic *panic = pushPanic(value.type ? value : lowgo_newPanicNilError(), false);
  countPanic(1);
  unwind(panic, *registers, false);
}

[[noreturn]] void lowgo_continuePanic(Panic *panic, Word /*unused*/, Context *registers) {
  unwind(panic, *registers, true);
}

[[noreturn]] void lowgo_beginGoexit(Word /*unused*/, Word /*unused*/, Context *registers) {
  unwind(pushPanic({}, true), *registers, false);
}

Panic *lowgo_panicland(Panic *previous) {
  Panic *panic = current()->panics;
  panic->landingPc = scheduler::returnAddress();
  if (previous && previous != panic)
    previous->isAborted = true;
  return panic;
}

LOWGO_FAST_PATH void lowgo_panicstamp(Panic *panic, void *code) {
  scheduler::Goroutine *self = current();
  self->stampedCode = code;
  self->stampedPanic = panic;
}

LOWGO_FAST_PATH Panic *lowgo_panicsettle(Panic *panic) {
  current()->stampedCode = nullptr;
  return panic->isRecovered ? dropRecovered(panic) : panic;
}

LOWGO_FAST_PATH Panic *lowgo_recoverclaim(void *code) {
  scheduler::Goroutine *self = current();
  if (self->stampedCode != code)
    return nullptr;
  self->stampedCode = nullptr;
  return self->stampedPanic;
}

LOWGO_FAST_PATH void lowgo_recoverforward(void *wrapper, void *target) {
  if (scheduler::Goroutine *self = current(); self && self->stampedCode == wrapper) [[unlikely]]
    self->stampedCode = target;
}

LOWGO_FAST_PATH abi::Eface lowgo_gorecover(Panic *claim) {
  if (!claim || claim != current()->panics || claim->isGoexit || claim->isRecovered)
    return {};
  claim->isRecovered = true;
  return claim->value;
}

} // extern "C"

void goexit() { lowgo_goexit(); }

void raisePlain(std::string_view message) { lowgo_panicPlain(toGo(message)); }

void raiseError(std::string_view message) { lowgo_panicError(toGo(message)); }

} // namespace lowgo::panic
