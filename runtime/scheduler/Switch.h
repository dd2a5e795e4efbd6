// Going straight from one goroutine to the next.
//
// A goroutine's context is null until the switch has saved it, so a waker on another thread that comes early
// cannot resume it too soon. That case and all other rare ones go to the scheduling loop instead.
#pragma once

#include "scheduler/Scheduler.h"
#include "scheduler/Worker.h"

namespace lowgo::scheduler {

/// Each this many switches go through the scheduling loop, which looks at timers and the global queue.
constexpr Word switchesPerVisit = 64;

/// Saves the registers of `self`, which until just now was the current goroutine, and resumes `target`.
/// It jumps both ways, which keeps the processor's prediction of returns in step.
/// It is inlined into code for any `--cpu`, so it clobbers every register that some processor has. Naming a
/// vector register covers all its widths.
LOWGO_INLINE void switchContext(Goroutine *self, Context *target) {
  asm volatile("lea 1f(%%rip), %%rcx\n\t"
               "jmp lowgo_switchContext\n"
               "1:"
               : "+D"(self), "+S"(target)
               :
               : "rax", "rcx", "rdx", "r8", "r9", "r10", "r11", "xmm0", "xmm1", "xmm2", "xmm3", "xmm4",
                 "xmm5", "xmm6", "xmm7", "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15",
                 // AVX-512
                 "xmm16", "xmm17", "xmm18", "xmm19", "xmm20", "xmm21", "xmm22", "xmm23", "xmm24", "xmm25",
                 "xmm26", "xmm27", "xmm28", "xmm29", "xmm30", "xmm31", "k0", "k1", "k2", "k3", "k4", "k5",
                 "k6", "k7",
                 // APX
                 "r16", "r17", "r18", "r19", "r20", "r21", "r22", "r23", "r24", "r25", "r26", "r27", "r28",
                 "r29", "r30", "r31", "cc", "memory");
}

/// Abandons the current stack.
[[noreturn]] LOWGO_INLINE void jumpToContext(Context *target) {
  asm volatile("jmp lowgo_resumeContext" : : "S"(target) : "memory");
  __builtin_unreachable();
}

/// Gives an unstarted goroutine its stack.
Context *prepareStart(Goroutine *goroutine);

/// Makes `next` the current goroutine and returns where it goes on. Null if it has not finished parking.
LOWGO_INLINE Context *claimContext(Goroutine *next) {
  Context *context = next->context.load(acquire);
  if (context) [[likely]]
    next->context.store(nullptr, relaxed);
  else if (next->phase == Phase::Unstarted)
    context = prepareStart(next);
  else
    return nullptr;
  setCurrent(next);
  return context;
}

/// The same for any `next`, even null, by way of the scheduling loop if need be.
LOWGO_INLINE Context *routeTo(Goroutine *next) {
  if (next && !next->lockedThread) [[likely]]
    if (Context *context = claimContext(next)) [[likely]]
      return context;
  setCurrent(nullptr);
  currentThread()->pending = next;
  return &currentThread()->loopEntry;
}

LOWGO_INLINE Goroutine *takeLocal(Worker *worker) {
  if (Goroutine *next = worker->queue.takeNext())
    return next;
  bump(worker->slices);
  worker->queue.prefetch();
  return worker->queue.pop();
}

/// The goroutine to run next. Null to leave the choice to the scheduling loop.
LOWGO_INLINE Goroutine *chooseNext() {
  if (platform::isSeeded())
    return nullptr;
  Worker *worker = currentWorker();
  if (bump(worker->switches) % switchesPerVisit == 0 ||
      platform::loadLocal<Goroutine *>(offsetof(Thread, lockedGoroutine))) [[unlikely]]
    return nullptr;
  return takeLocal(worker);
}

LOWGO_INLINE void endWait(Goroutine *goroutine) {
  if (goroutine->bubble && goroutine->waitReason != WaitReason::None) [[unlikely]]
    bubbleHooks.woken(goroutine);
  goroutine->waitReason = WaitReason::None;
}

/// The body of `ready`, for the hottest callers.
LOWGO_INLINE void readyNext(Goroutine *goroutine) {
  endWait(goroutine);
  if (platform::isSeeded())
    return seeded::makeRunnable(goroutine);
  Worker *worker = currentWorker();
  if (Goroutine *displaced = worker->queue.putNext(goroutine))
    if (!worker->queue.push(displaced)) [[unlikely]]
      pushLocal(worker, displaced);
  announceWork();
}

} // namespace lowgo::scheduler
