// Prints goroutines in gc's format, though without the values of arguments.
#include "panic/Traceback.h"

#include "platform/Memory.h"
#include "platform/Print.h"
#include "scheduler/Worker.h"
#include "scheduler/World.h"

namespace lowgo::panic {
namespace {

using platform::print;
using scheduler::Goroutine;

/// A longer traceback shows this many frames from each end.
constexpr Int framesPerEnd = 50;

bool isShown(std::string_view function, bool isFirst) {
  constexpr std::string_view prefix = "runtime.";
  if (showsRuntime || !function.starts_with(prefix))
    return true;
  if (function == "runtime.gopanic")
    return !isFirst;
  function.remove_prefix(prefix.size());
  if (function.starts_with("(*"))
    function.remove_prefix(2);
  return function[0] >= 'A' && function[0] <= 'Z';
}

void printName(std::string_view function) {
  Word open = function.find('[');
  Word close = function.rfind(']');
  if (function == "runtime.gopanic")
    print("panic");
  else if (open < close && close != std::string_view::npos)
    print(std::string_view(function.data(), open), "[...",
          std::string_view(function.begin() + close, function.end()));
  else
    print(function);
}

void printPlace(const FrameDescription &frame, FrameId id) {
  print("\t");
  printLine(frame);
  if (!frame.isInlined)
    print(" +", platform::Hex{static_cast<std::uint32_t>(id) + 1 - frame.entry});
  print("\n");
}

void printFrames(Walk walk) {
  auto walkShown = [&](FunctionRef<void(FrameId, const FrameDescription &, Int)> visit) {
    Int count = 0;
    Recent<FrameDescription, 64> descriptions;
    walk([&](FrameId id) {
      const FrameDescription &frame = descriptions.get(id, describeFrame);
      if (isShown(frame.function, count == 0))
        visit(id, frame, count++);
      return true;
    });
    return count;
  };
  Int elided = walkShown([](FrameId, const FrameDescription &, Int) {}) - 2 * framesPerEnd;
  walkShown([&](FrameId id, const FrameDescription &frame, Int index) {
    if (index < framesPerEnd || index >= framesPerEnd + elided) {
      printName(frame.function);
      print(frame.isInlined ? "(...)\n" : "()\n");
      printPlace(frame, id);
    } else if (index == framesPerEnd) {
      print("...", elided, " frames elided...\n");
    }
  });
}

void printCreator(const Goroutine *goroutine) {
  if (!goroutine->createdAt)
    return;
  FrameId id = goroutine->createdAt - 1;
  FrameDescription frame = describeFrame(id);
  if (frame.file.empty())
    return;
  print("created by ");
  printName(frame.function);
  if (goroutine->parentId)
    print(" in goroutine ", goroutine->parentId);
  print("\n");
  printPlace(frame, id);
}

std::string_view stateOf(Goroutine *goroutine) {
  if (goroutine == scheduler::current())
    return "running";
  if (goroutine->phase == scheduler::Phase::Unstarted || goroutine->context)
    return describe(goroutine->waitReason);
  std::string_view state = "running";
  scheduler::forEachThread([&](scheduler::Thread *thread) {
    if (thread->block.goroutine == goroutine && thread->block.savedContext)
      state = thread->isInSyscall ? "syscall" : "runnable";
  });
  return state;
}

/// The runtime's own goroutines are left out, unless a finalizer or cleanup is holding one up.
bool isListed(const Goroutine *goroutine) {
  using enum scheduler::WaitReason;
  scheduler::WaitReason reason = goroutine->waitReason;
  return showsRuntime || !goroutine->isSystem ||
         (reason != None && reason != FinalizerWait && reason != CleanupWait);
}

void printOtherGoroutines() {
  for (Goroutine *goroutine : listOtherGoroutines()) {
    print("\n");
    printGoroutine(goroutine, [goroutine](FrameVisitor visit) { walkFrames(goroutine, visit); });
  }
}

} // namespace

bool showsRuntime;

void printLine(const FrameDescription &frame) {
  auto [distribution, folder, file] = frame.path();
  print(distribution, folder, file, ":", frame.line);
}

void printGoroutine(Goroutine *goroutine, Walk walk) {
  print("goroutine ", goroutine->id, " [", stateOf(goroutine));
  if (goroutine->lockedThread)
    print(", locked to thread");
  print("]:\n");
  printFrames(walk);
  printCreator(goroutine);
}

std::span<Goroutine *> listOtherGoroutines() {
  // Only one thread prints at a time.
  static platform::MappedVector<Goroutine *> others;
  others.truncate(0);
  scheduler::forEachGoroutine([](Goroutine *goroutine) {
    if (goroutine != scheduler::current() && isListed(goroutine))
      others.push(goroutine);
  });
  std::ranges::sort(others, {}, &Goroutine::id);
  return others;
}

Int formatStacks(Byte *buffer, Int capacity, bool all) {
  platform::Capture capture{buffer, capacity, 0};
  auto format = [&] {
    platform::lockPrinting();
    platform::captureOutput(&capture);
    printGoroutine(scheduler::current(), [](FrameVisitor visit) { walkFrames(visit); });
    if (all)
      printOtherGoroutines();
    platform::captureOutput(nullptr);
    platform::unlockPrinting();
  };
  if (all)
    scheduler::withWorldStopped(format);
  else
    platform::onSystemStack(format);
  return capture.length;
}

} // namespace lowgo::panic
