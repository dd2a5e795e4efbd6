// The life of a goroutine.
//
// It gets a stack only when it first runs. When it ends and the next in line is new, that one takes over the
// stack with no switch at all.
#include "heap/Allocate.h"
#include "heap/Arena.h"
#include "heap/Blocks.h"
#include "scheduler/Stack.h"
#include "scheduler/Switch.h"
#include "scheduler/World.h"

#include <utility>

extern "C" void lowgo_goroutineStart();
extern "C" void lowgo_goroutineEnd();

namespace lowgo::scheduler {
namespace {

static_assert(sizeof(Goroutine) == heap::poolShapes[heap::goroutinePool].blockBytes);

constexpr Word idsPerBatch = 16;

std::atomic<Word> issuedIds;
std::atomic<Int> systemGoroutines;

Word nextId(Worker *worker) {
  if (worker->nextGoroutineId == worker->goroutineIdLimit) [[unlikely]] {
    // Batches grow: few goroutines then have small ids, and many seldom share the count.
    Word batch = worker->goroutineIdLimit < 64 * idsPerBatch ? idsPerBatch : 64 * idsPerBatch;
    worker->nextGoroutineId = issuedIds.fetch_add(batch, relaxed);
    worker->goroutineIdLimit = worker->nextGoroutineId + batch;
  }
  return ++worker->nextGoroutineId;
}

/// `scratch` holds the thunk itself, or else zero and then the thunk's address.
LOWGO_INLINE Goroutine *newGoroutine(const abi::Closure *thunk, Word size, Bubble *bubble, Word createdAt) {
  if (size > sizeof(Goroutine::scratch)) [[unlikely]] {
    void *copy = heap::allocate(size, true);
    copyBytes(copy, thunk, size);
    thunk = static_cast<abi::Closure *>(copy);
    size = 0;
  }
  auto *goroutine = new (heap::takeBlock(heap::goroutinePool)) Goroutine{};
  goroutine->scratch[1] = size == 0 ? addressOf(thunk) : 0;
  // Word by word, as the caller stored them: a wider load would wait for those stores to finish.
  for (Word i = 0; 8 * i < size; ++i)
    goroutine->scratch[i] = reinterpret_cast<const volatile Word *>(thunk)[i];
  Worker *worker = currentWorker();
  goroutine->phase = Phase::Unstarted;
  goroutine->id = nextId(worker);
  goroutine->createdAt = createdAt;
  if (platform::isSeeded())
    goroutine->priority = seeded::drawPriority(goroutine->id);
  if (Goroutine *parent = current()) {
    goroutine->parentId = parent->id;
    goroutine->labels = parent->labels;
  }
  bump(worker->goroutineBalance);
  goroutine->bubble = bubble;
  if (bubble) [[unlikely]]
    bubbleHooks.started(goroutine);
  return goroutine;
}

LOWGO_INLINE void runThunk(Goroutine *self) {
  Word thunk[sizeof(Goroutine::scratch) / 8];
  copyBytes(thunk, self->scratch, sizeof thunk);
  zeroBytes(self->scratch, sizeof thunk); // Or the collector would keep the arguments for good.
  callClosure(pointerTo<const abi::Closure>(thunk[0] ? addressOf(thunk) : thunk[1]));
}

LOWGO_INLINE Context *contextAtTop(Segment *stack, void (*entry)()) {
  Context *context = reinterpret_cast<Context *>(stack) - 1;
  *context = {stack, 0, 0, 0, 0, 0, 0, reinterpret_cast<Word>(entry)};
  return context;
}

/// Frees the record, and returns the goroutine to run next, if that is clear.
LOWGO_INLINE Goroutine *retire(Goroutine *self) {
  bump(currentWorker()->goroutineBalance, -1);
  if (self->isSystem) [[unlikely]]
    --systemGoroutines;
  if (self->successor) [[unlikely]] {
    passThread(self->successor);
    ready(self->successor);
  }
  if (self->bubble) [[unlikely]]
    bubbleHooks.exited(self);
  Goroutine *next = chooseNext();
  if (self->lockedThread) [[unlikely]] {
    self->lockedThread->lockedGoroutine = nullptr;
    self->lockedThread->hasEnded = true;
  }

  setCurrent(nullptr);
  self->phase = Phase::Dead;
  heap::giveBlock(heap::goroutinePool, self);
  return next;
}

/// The stack is in use until the jump, so it waits as the thread's spare until the next one replaces it.
[[noreturn]] LOWGO_INLINE void leaveStack(Segment *stack, Goroutine *next) {
  Context *target = routeTo(next);
  if (Segment *older = std::exchange(currentThread()->spareStack, stack))
    freeStack(older);
  jumpToContext(target);
}

} // namespace

BubbleHooks bubbleHooks;

extern "C" [[noreturn]] void lowgo_runGoroutines(bool hasEnded) {
  for (;; hasEnded = false) {
    if (!hasEnded)
      runThunk(current());
    auto *stack = platform::loadLocal<Segment *>(THREAD_SEGMENT);
    if (stack->next) [[unlikely]]
      platform::onSystemStack([stack] { freeSpareSegments(stack); });
    Goroutine *next = retire(current());
    if (!next || next->phase != Phase::Unstarted || next->lockedThread ||
        stack->size < wantedStackBytes(next->site))
      leaveStack(stack, next);
    next->phase = Phase::Started;
    setCurrent(next);
  }
}

LOWGO_NOINLINE Context *prepareStart(Goroutine *goroutine) {
  Word bytes = wantedStackBytes(goroutine->site);
  Segment *&spare = currentThread()->spareStack;
  Segment *stack = spare && spare->size >= bytes ? std::exchange(spare, nullptr) : newStack(bytes);
  goroutine->phase = Phase::Started;
  return contextAtTop(stack, lowgo_goroutineStart);
}

void exitGoroutine() {
  platform::onSystemStack([] {
    Segment *stack = std::exchange(platform::threadBlock()->savedContext, nullptr)->segment;
    while (stack->previous)
      stack = stack->previous;
    jumpToContext(contextAtTop(stack, lowgo_goroutineEnd));
  });
  __builtin_unreachable();
}

Goroutine *create(const abi::Closure *thunk, Word size, Bubble *bubble, Word createdAt) {
  return newGoroutine(thunk, size, bubble, createdAt);
}

extern "C" void lowgo_newproc(abi::GoSite *site, const abi::Closure *thunk, Word size) {
  Goroutine *parent = current();
  Goroutine *goroutine = newGoroutine(thunk, size, parent ? parent->bubble : nullptr, returnAddress());
  goroutine->site = site;
  readyNext(goroutine);
}

void runMainGoroutine(const abi::Closure *main) {
  currentThread()->spareStack = newMainStack();
  jumpToContext(routeTo(create(main, 0, nullptr, 0)));
}

Int goroutineCount() {
  Int count = -systemGoroutines;
  for (Worker *worker : allWorkers())
    count += worker->goroutineBalance.load(relaxed);
  // The workers are read one after another, so the sum can be too low.
  return std::max<Int>(count, current() ? 1 : 0);
}

void markAsSystem(Goroutine *goroutine) {
  goroutine->isSystem = true;
  ++systemGoroutines;
}

void forEachGoroutine(FunctionRef<void(Goroutine *)> visit) {
  heap::forEachBlock(heap::goroutinePool, 0, heap::pageLimit, [&](void *block) {
    if (auto *goroutine = static_cast<Goroutine *>(block); goroutine->phase != Phase::Dead)
      visit(goroutine);
  });
}

const char *describe(WaitReason reason) {
  switch (reason) {
  case WaitReason::None: return "runnable";
  case WaitReason::ChanReceive: return "chan receive";
  case WaitReason::ChanSend: return "chan send";
  case WaitReason::Select: return "select";
  case WaitReason::IOWait: return "IO wait";
  case WaitReason::Semacquire: return "semacquire";
  case WaitReason::MutexLock: return "sync.Mutex.Lock";
  case WaitReason::RWMutexRLock: return "sync.RWMutex.RLock";
  case WaitReason::RWMutexLock: return "sync.RWMutex.Lock";
  case WaitReason::WaitGroupWait: return "sync.WaitGroup.Wait";
  case WaitReason::FinalizerWait: return "finalizer wait";
  case WaitReason::CleanupWait: return "cleanup wait";
  case WaitReason::MainEnded: return "stopped after main";
  case WaitReason::ChanReceiveNil: return "chan receive (nil chan)";
  case WaitReason::ChanSendNil: return "chan send (nil chan)";
  case WaitReason::SelectNoCases: return "select (no cases)";
  case WaitReason::Sleep: return "sleep";
  case WaitReason::CondWait: return "sync.Cond.Wait";
  case WaitReason::Coroutine: return "coroutine";
  case WaitReason::SynctestRun: return "synctest.Run";
  case WaitReason::SynctestWait: return "synctest.Wait";
  case WaitReason::DurableChanReceive: return "chan receive (durable)";
  case WaitReason::DurableChanSend: return "chan send (durable)";
  case WaitReason::DurableSelect: return "select (durable)";
  case WaitReason::DurableWaitGroupWait: return "sync.WaitGroup.Wait (durable)";
  }
  __builtin_unreachable();
}

} // namespace lowgo::scheduler
