// Package runtime's view of goroutines: scheduling, coroutines and stack frames.
#include "abi/Entries.h"
#include "panic/Panic.h"
#include "panic/Traceback.h"
#include "platform/Random.h"
#include "platform/Seeded.h"
#include "scheduler/Scheduler.h"
#include "scheduler/Stack.h"
#include "scheduler/Worker.h"
#include "services/Services.h"

#include <algorithm>
#include <utility>

namespace lowgo::services {
namespace {

using scheduler::current;
using scheduler::Goroutine;

/// runtime.coro. iter.Pull sees to it that only one goroutine at a time uses it.
struct Coroutine {
  Goroutine *waiting;
};

/// runtime.location.
struct Location {
  abi::String function;
  abi::String file;
  Int line;
  Word entry;
  bool isInlined;
  Int startLine;
};

} // namespace

extern "C" void lowgo_gosched() { scheduler::yield(); }
extern "C" void lowgo_Goexit() { panic::goexit(); }
extern "C" Int lowgo_goroutineCount() { return scheduler::goroutineCount(); }
extern "C" void lowgo_prepareForThreadChanges() { scheduler::prepareForThreadChanges(); }
extern "C" void lowgo_lockThread() { scheduler::lockThread(); }
extern "C" void lowgo_unlockThread() { scheduler::unlockThread(); }
extern "C" Int lowgo_setMaxStack(Int bytes) { return scheduler::maxStackBytes.exchange(bytes); }
extern "C" Int lowgo_setMaxThreads(Int count) { return scheduler::maxThreads.exchange(count); }
extern "C" Int lowgo_defaultWorkerCount() {
  return platform::isSeeded() ? platform::seededProcessors : defaultWorkerCount();
}

extern "C" Int lowgo_setWorkerCount(Int count) {
  // A seeded run keeps its one worker, and only remembers the number.
  static Int pretended = platform::seededProcessors;
  if (platform::isSeeded())
    return count > 0 ? std::exchange(pretended, count) : pretended;
  Int previous = scheduler::workerCount();
  if (count > 0 && count != previous)
    scheduler::setWorkerCount(count);
  return previous;
}

extern "C" LOWGO_FAST_PATH Int lowgo_pinWorker() {
  platform::pin();
  return scheduler::workerIndex();
}

extern "C" LOWGO_FAST_PATH void lowgo_unpinWorker() { platform::unpin(); }
extern "C" LOWGO_FAST_PATH Word lowgo_cheapRandom() { return platform::random(); }
extern "C" LOWGO_FAST_PATH Word lowgo_random() { return scheduler::currentThread()->secureRandom.next(); }

extern "C" GoroutineLocals *lowgo_goroutineLocals() { return &localsOf(current()); }

extern "C" void lowgo_startCoroutine(Coroutine *coroutine, const abi::Closure *body) {
  coroutine->waiting = scheduler::create(body, 0, current()->bubble, scheduler::returnAddress());
}

extern "C" void lowgo_switchCoroutine(Coroutine *coroutine) {
  if (!coroutine->waiting)
    fatal("coroswitch on exited coro");
  scheduler::switchTo(std::exchange(coroutine->waiting, current()), scheduler::WaitReason::Coroutine);
}

extern "C" void lowgo_endCoroutine(Coroutine *coroutine) {
  scheduler::readySuccessor(std::exchange(coroutine->waiting, nullptr));
}

extern "C" Int lowgo_callers(Int skip, panic::FrameId *frames, Int room) {
  Int count = 0;
  if (room > 0)
    panic::walkFrames([&](panic::FrameId frame) {
      if (skip-- <= 0)
        frames[count++] = panic::independentOfCallee(frame);
      return count < room;
    });
  return count;
}

extern "C" void lowgo_locate(panic::FrameId frame, Location *result) {
  panic::FrameDescription found = panic::describeFrame(frame);
  if (found.function.empty())
    return;
  std::array<abi::String, 3> parts;
  std::ranges::transform(found.path(), parts.begin(), toGo);
  abi::String file = lowgo_concatstrings(nullptr, parts.data(), parts.size());
  *result = {toGo(found.function), file, found.line, found.entry, found.isInlined, found.startLine};
}

extern "C" Int lowgo_formatStacks(Byte *buffer, Int room, bool all) {
  return panic::formatStacks(buffer, room, all);
}

} // namespace lowgo::services
