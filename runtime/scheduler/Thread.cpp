// Operating-system threads. Each has one mapping: its signal stack, its system stack, then its Thread.
//
// A new thread inherits the namespaces, working folder, priority and so on of the one that starts it, and a
// goroutine may change those of a thread that it has locked. So such a thread asks the *starter* instead, a
// thread that was made before any was locked and that does nothing else.
#include "platform/Print.h"
#include "platform/Process.h"
#include "platform/Signal.h"
#include "platform/Syscall.h"
#include "scheduler/Scheduler.h"
#include "scheduler/Worker.h"
#include "scheduler/World.h"

#include <asm/prctl.h>
#include <linux/auxvec.h>
#include <linux/sched.h>
#include <new>

extern "C" {
lowgo::Int lowgo_clone(lowgo::Word flags, void *stack, void *id, void (*main)(), void *block);
void lowgo_enterLoop();
}

namespace lowgo::scheduler {
namespace {

constexpr Word signalStackBytes = 64 * kibibyte;
constexpr Word systemStackBytes = 128 * kibibyte;

std::atomic<Thread *> allThreads;
std::atomic<Int> liveThreads;
Thread *firstThread;
/// Seeds each thread's generators, so that what one of them reveals says nothing of another.
platform::ChaCha8 threadKeys;

Word mappingOf(const Thread *thread) { return addressOf(thread) - systemStackBytes - signalStackBytes; }

/// The kernel gives each process 16 random bytes. The program can read them too, so they are replaced.
void seedFromKernel() {
  auto *entropy = pointerTo<Byte>(platform::auxiliaryValue(AT_RANDOM));
  platform::ChaCha8::Key key{};
  constexpr Word entropyBytes = 16;
  copyBytes(key.data(), entropy, entropyBytes);
  threadKeys.setKey(key);
  key = {threadKeys.next(), threadKeys.next()};
  copyBytes(entropy, key.data(), entropyBytes);
}

Thread *newThread() {
  Word mapping = addressOf(platform::mapMemory(signalStackBytes + systemStackBytes + sizeof(Thread)));
  auto *thread = new (pointerTo(mapping + signalStackBytes + systemStackBytes)) Thread{};
  thread->block.self = &thread->block;
  thread->block.segment = thread->block.systemStack = reinterpret_cast<Segment *>(thread) - 1;
  thread->loopEntry = {thread->block.systemStack, 0, 0, 0, 0, 0, 0, reinterpret_cast<Word>(lowgo_enterLoop)};
  thread->secureRandom.setKey({threadKeys.next(), threadKeys.next(), threadKeys.next(), threadKeys.next()});
  thread->block.randomState = threadKeys.next();
  thread->nextOfAll = allThreads;
  allThreads = thread;
  return thread;
}

/// A Thread is never freed, since others may still point at it. One whose thread has gone is used again.
Thread *findEndedThread() {
  for (Thread *thread = allThreads; thread; thread = thread->nextOfAll)
    if (thread->id == 0)
      return thread;
  return nullptr;
}

void beginThread() {
  Thread *self = currentThread();
  const Word signalStack[] = {mappingOf(self), 0, signalStackBytes};
  platform::syscall(__NR_sigaltstack, &signalStack, nullptr);
  platform::setSignalMask(0);
  self->main();
}

Thread *cloneThread(void (*main)(), Worker *offered) {
  Thread *thread = findEndedThread();
  if (!thread)
    thread = newThread();
  thread->hasEnded = false;
  thread->main = main;
  thread->offeredWorker = offered;
  constexpr Word flags = CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_SIGHAND | CLONE_SYSVSEM | CLONE_THREAD |
                         CLONE_SETTLS | CLONE_PARENT_SETTID | CLONE_CHILD_CLEARTID;
  platform::SignalSet mask = platform::setSignalMask(platform::allSignals);
  Int result = lowgo_clone(flags, thread->block.systemStack, &thread->id, beginThread, thread);
  platform::setSignalMask(mask);
  if (result < 0) {
    platform::print("runtime: failed to create new OS thread (have ", liveThreads - 1,
                    " already; errno=", -result, ")\n");
    fatal("newosproc");
  }
  return thread;
}

/// Whoever asks holds the scheduler's lock until the answer comes, so there is one request at a time.
class Starter {
public:
  bool exists() const { return isStarted; }

  void start() {
    cloneThread(serve, nullptr);
    isStarted = true;
  }

  Thread *ask(void (*main)(), Worker *offered) {
    request = {main, offered};
    asked.signal();
    answered.waitForSignal();
    return answer;
  }

private:
  [[noreturn]] static void serve();

  std::atomic<bool> isStarted;
  platform::Event asked;
  platform::Event answered;
  struct {
    void (*main)();
    Worker *offered;
  } request;
  Thread *answer;
};

constinit Starter starter{};

void Starter::serve() {
  for (;;) {
    starter.asked.waitForSignal();
    starter.answer = cloneThread(starter.request.main, starter.request.offered);
    starter.answered.signal();
  }
}

} // namespace

std::atomic<Int> maxThreads = 10000;

void adoptFirstThread(void (*main)()) {
  seedFromKernel();
  Thread *thread = firstThread = newThread();
  thread->id = static_cast<int>(platform::syscall(__NR_gettid));
  thread->main = main;
  liveThreads = 1;

  platform::syscall(__NR_arch_prctl, ARCH_SET_FS, thread);
  lowgo_enterSystemStack(beginThread);
}

Thread *startThread(void (*main)(), Worker *offered) {
  if (++liveThreads > maxThreads) {
    platform::print("runtime: program exceeds ", maxThreads.load(), "-thread limit\n");
    fatal("thread exhaustion");
  }
  bool mayBeChanged = currentThread()->lockedGoroutine || currentThread()->hasEnded;
  return mayBeChanged && starter.exists() ? starter.ask(main, offered) : cloneThread(main, offered);
}

void prepareForThreadChanges() {
  if (starter.exists())
    return;
  platform::Guard guard(shared.lock);
  if (!starter.exists())
    starter.start();
}

void endThread() {
  // The process would look dead without its first thread.
  while (currentThread() == firstThread)
    firstThread->wakeUp.wait();
  platform::setSignalMask(platform::allSignals);
  --liveThreads;
  platform::syscall(__NR_exit, 0);
  __builtin_trap();
}

void requestYield(Thread *thread) {
  thread->block.yieldRequest = ~Word{0};
  thread->block.stackLimit = ~Word{0};
}

Int threadCount() { return liveThreads; }

int threadId(const Thread *thread) { return thread->id; }

void forEachThread(FunctionRef<void(Thread *)> visit) {
  for (Thread *thread = allThreads; thread; thread = thread->nextOfAll)
    visit(thread);
}

} // namespace lowgo::scheduler
