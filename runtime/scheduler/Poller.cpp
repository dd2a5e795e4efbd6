// epoll, with an eventfd through which the lookout is interrupted.
#include "scheduler/Poller.h"

#include "platform/Print.h"
#include "platform/Syscall.h"
#include "scheduler/Worker.h"

#include <linux/eventpoll.h>

namespace lowgo::scheduler {
namespace {

using platform::syscall;

constexpr Word interruptToken = 0;

std::atomic<PollHandler> pollHandler;
Int epoll = -1;
Int interrupts = -1;

Int orFatal(Int result) {
  if (result < 0) {
    platform::print("runtime: the poller failed with errno ", -result, "\n");
    fatal("runtime: netpoll failed");
  }
  return result;
}

int control(int operation, Int descriptor, epoll_event event) {
  return static_cast<int>(-syscall(__NR_epoll_ctl, epoll, operation, descriptor, &event));
}

Int waitForEvents(std::span<epoll_event> events, Nanoseconds timeout) {
  if (timeout != 0 && timeout != never) {
    platform::Time span = platform::toTime(timeout);
    Int count = syscall(__NR_epoll_pwait2, epoll, events.data(), events.size(), &span, nullptr);
    // Kernels before 5.11, and some sandboxes, have only the call that counts in milliseconds.
    if (count != -ENOSYS && count != -EPERM)
      return count;
  }
  Int milliseconds = timeout == 0 ? 0 : std::min<Int>((timeout - 1) / platform::millisecond + 1, INT32_MAX);
  return syscall(__NR_epoll_wait, epoll, events.data(), events.size(), timeout == never ? -1 : milliseconds);
}

} // namespace

std::atomic<Int> pollWaiters;

void startPoller(PollHandler handler) {
  epoll = orFatal(syscall(__NR_epoll_create1, O_CLOEXEC));
  interrupts = orFatal(syscall(__NR_eventfd2, 0, O_CLOEXEC | O_NONBLOCK));
  orFatal(-control(EPOLL_CTL_ADD, interrupts, {EPOLLIN, interruptToken}));
  platform::Guard guard(shared.lock);
  pollHandler = handler;
  interruptLookoutLocked();
  ensureLookoutLocked();
}

int addToPoller(int descriptor, Word token) {
  int error = control(EPOLL_CTL_ADD, descriptor, {EPOLLIN | EPOLLOUT | EPOLLRDHUP | EPOLLET, token});
  if (platform::isSeeded() && !error)
    seeded::notePolledDescriptor(descriptor);
  return error;
}

int removeFromPoller(int descriptor) { return control(EPOLL_CTL_DEL, descriptor, {}); }

bool isPollerDescriptor(int descriptor) { return descriptor == epoll || descriptor == interrupts; }

bool isPollerStarted() { return pollHandler != nullptr; }

LOWGO_NOINLINE GoroutineList poll(Nanoseconds timeout) {
  epoll_event events[128];
  Int count = waitForEvents(events, timeout);
  GoroutineList woken;
  for (const epoll_event &event : std::span(events, count == -EINTR ? 0 : orFatal(count))) {
    // The interrupt is level-triggered, so that only the lookout uses it up.
    if (event.data != interruptToken)
      pollHandler.load()(event.data, event.events, woken);
    else if (Word counter = 0; timeout != 0)
      syscall(__NR_read, interrupts, &counter, sizeof counter);
  }
  return woken;
}

void pollAndReady(Nanoseconds timeout) {
  GoroutineList woken = poll(timeout);
  readyAll(woken);
}

void interruptPoll() {
  Word one = 1;
  syscall(__NR_write, interrupts, &one, sizeof one);
}

} // namespace lowgo::scheduler
