// Reading and printing waits.
#include "diagnose/Waits.h"

#include "channel/Select.h"
#include "panic/Traceback.h"
#include "platform/Print.h"

#include <utility>

namespace lowgo::diagnose {
namespace {

using platform::print;
using scheduler::WaitReason;

struct SyncWait {
  WaitReason reason;
  const char *type;
  Word offset; ///< Of the semaphore or ticket list in that type.
};

constexpr SyncWait syncWaits[] = {
    {WaitReason::Semacquire, "semaphore", 0},         {WaitReason::MutexLock, "sync.Mutex", 4},
    {WaitReason::RWMutexLock, "sync.RWMutex", 8},     {WaitReason::RWMutexRLock, "sync.RWMutex", 12},
    {WaitReason::WaitGroupWait, "sync.WaitGroup", 8}, {WaitReason::DurableWaitGroupWait, "sync.WaitGroup", 8},
    {WaitReason::CondWait, "sync.Cond", 16},
};

void forEachCase(const channel::SelectCases &select, FunctionRef<void(const Wait &)> visit) {
  for (Word index = 0; index < select.count; ++index)
    visit({index < select.sends ? Wait::Send : Wait::Receive, select.cases[index].channel});
}

bool visitSyncWait(const Goroutine *goroutine, FunctionRef<void(const Wait &)> visit) {
  const SyncWait *found = std::ranges::find(syncWaits, goroutine->waitReason, &SyncWait::reason);
  if (found == std::end(syncWaits))
    return false;
  visit({Wait::Sync, pointerTo(addressOf(goroutine->awaited()) - found->offset), found->type});
  return true;
}

void printChannel(const abi::Channel *channel) {
  if (!channel)
    return print("a nil channel");
  print(channel->site().type, " (len ", channel->visibleLength(), ", cap ", channel->visibleCapacity(),
        channel->timer ? ") of a timer, made at " : ") made at ");
  panic::printLine(panic::describeFrame(channel->site().madeAt - 1));
}

} // namespace

bool forEachWait(const Goroutine *goroutine, FunctionRef<void(const Wait &)> visit) {
  switch (goroutine->waitReason) {
  case WaitReason::ChanSend:
  case WaitReason::DurableChanSend: visit({Wait::Send, goroutine->awaited()}); return true;
  case WaitReason::ChanReceive:
  case WaitReason::DurableChanReceive: visit({Wait::Receive, goroutine->awaited()}); return true;
  case WaitReason::ChanSendNil: visit({Wait::Send}); return true;
  case WaitReason::ChanReceiveNil: visit({Wait::Receive}); return true;
  case WaitReason::Select:
  case WaitReason::DurableSelect:
    forEachCase(*static_cast<const channel::SelectCases *>(goroutine->awaited()), visit);
    return true;
  case WaitReason::SelectNoCases: return true;
  default: return visitSyncWait(goroutine, visit);
  }
}

void printWaits(const Goroutine *goroutine) {
  const char *lead = "waits ";
  forEachWait(goroutine, [&](const Wait &wait) {
    print(std::exchange(lead, "   or "));
    if (wait.kind == Wait::Sync) {
      print("on the ", wait.syncType, " at ", platform::Hex{addressOf(wait.object)});
    } else {
      print(wait.kind == Wait::Send ? "to send to " : "to receive from ");
      printChannel(wait.channel());
    }
    print("\n");
  });
}

} // namespace lowgo::diagnose
