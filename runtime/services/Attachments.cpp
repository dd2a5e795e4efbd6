// What is tied to a heap object without keeping it alive: a finalizer, cleanups, a weak handle, a bubble.
//
// Attachments are heap objects in a hash table keyed by their target's address, which they store inverted so
// that the collector does not follow it. When marking ends:
//
//   1. Whatever an unreachable object with a finalizer points to is marked, for the finalizer may use it.
//      So of a chain of such objects only the first dies in one collection.
//   2. The weak handles of unmarked objects are cleared.
//   3. Unmarked objects with a finalizer are marked again, and the finalizer is due.
//   4. The objects that are still unmarked are dead, and their cleanups are due.
#include "collector/Collector.h"
#include "platform/Memory.h"
#include "scheduler/Scheduler.h"
#include "scheduler/Stack.h"
#include "services/Services.h"

#include <utility>

namespace lowgo::services {
namespace {

using platform::Guard;
using scheduler::Goroutine;

enum AttachmentKind : std::uint8_t { Finalizer, Cleanup, WeakHandle, BubbleOwner };

struct Attachment {
  Attachment *next;
  Attachment **link; ///< What points to it in the table. Null once it has left.
  Word invertedTarget;
  void *payload; ///< The Go action, or the bubble.
  void *revived; ///< The target, while its finalizer is due.
  AttachmentKind kind;

  void *target() const { return pointerTo(~invertedTarget); }
};

class Table {
public:
  Attachment *find(const void *target, Int kind) const {
    Attachment *attachment = buckets ? bucket(target, kind) : nullptr;
    while (attachment && (attachment->target() != target || attachment->kind != kind))
      attachment = attachment->next;
    return attachment;
  }

  void insert(Attachment &attachment) {
    if (++count > size())
      grow();
    chain(attachment);
  }

  void remove(Attachment &attachment) {
    *attachment.link = attachment.next;
    if (attachment.next)
      attachment.next->link = attachment.link;
    attachment.link = nullptr;
    attachment.next = nullptr;
    --count;
  }

  /// `visit` may remove the attachment that it is given.
  template <class Visit> void forEach(Visit visit) const {
    for (Word index = 0; index < size(); ++index)
      for (Attachment *next = buckets[index]; next;)
        visit(*std::exchange(next, next->next));
  }

  void mark() const { collector::markRange(static_cast<const void *>(buckets), size() * sizeof(void *)); }

private:
  Word size() const { return buckets ? Word{1} << bits : 0; }
  Attachment *&bucket(const void *target, Int kind) const {
    return buckets[bucketOf(addressOf(target) + kind, bits)];
  }

  void chain(Attachment &attachment) {
    attachment.link = &bucket(attachment.target(), attachment.kind);
    attachment.next = std::exchange(*attachment.link, &attachment);
    if (attachment.next)
      attachment.next->link = &attachment.next;
  }

  void grow() {
    Table old = *this;
    bits = std::max(bits + 1, 9);
    buckets = static_cast<Attachment **>(platform::mapMemory(sizeof(void *) << bits));
    old.forEach([&](Attachment &attachment) { chain(attachment); });
    if (old.buckets)
      platform::unmapMemory(static_cast<void *>(old.buckets), old.size() * sizeof(void *));
  }

  Attachment **buckets = nullptr;
  int bits = 0;
  Word count = 0;
};

/// The finalizers, or the cleanups, that are due, and the goroutine that runs them.
struct Queue {
  Attachment *first;
  Goroutine *idleServer;
  std::atomic<Int> unfinished;
  std::atomic<bool> isServed;
  bool isRunningOne;
};

/// The collector's hooks do without it: no holder can be stopped.
platform::Mutex lock{};
Table table;
Queue queues[2]{};

void markRoots() {
  table.mark();
  for (const Queue &queue : queues)
    collector::markPointer(queue.first);
}

void markRevivable() {
  table.forEach([](Attachment &attachment) { collector::markPointer(attachment.target()); });
}

template <class Visit> void forEachUnmarked(AttachmentKind kind, Visit visit) {
  table.forEach([&](Attachment &attachment) {
    if (attachment.kind == kind && !collector::isMarked(attachment.target()))
      visit(attachment);
  });
}

void makeDue(Attachment &attachment) {
  table.remove(attachment);
  Queue &queue = queues[attachment.kind];
  attachment.next = std::exchange(queue.first, &attachment);
  ++queue.unfinished;
}

void afterMarking() {
  forEachUnmarked(Finalizer, [](Attachment &finalizer) { collector::markContents(finalizer.target()); });
  collector::finishMarking();
  forEachUnmarked(WeakHandle, [](Attachment &handle) {
    table.remove(handle);
    handle.invertedTarget = ~Word{0};
  });
  forEachUnmarked(Finalizer, [](Attachment &finalizer) {
    finalizer.revived = finalizer.target();
    collector::markPointer(finalizer.revived);
    makeDue(finalizer);
  });
  collector::finishMarking();
  forEachUnmarked(Cleanup, makeDue);
  forEachUnmarked(BubbleOwner, [](Attachment &owner) { table.remove(owner); });
}

void afterSweeping() {
  for (Queue &queue : queues)
    if (queue.first && queue.idleServer)
      scheduler::ready(std::exchange(queue.idleServer, nullptr));
}

/// Returns the target's attachment of this kind, which is `fresh` unless it can have only one and has it.
Attachment *attach(Attachment *fresh, void *target, AttachmentKind kind, void *payload) {
  Guard guard(lock);
  if (Attachment *existing = kind == Cleanup ? nullptr : table.find(target, kind))
    return existing;
  collector::hooks.markRoots = markRoots;
  collector::hooks.markRevivable = markRevivable;
  collector::hooks.afterMarking = afterMarking;
  collector::hooks.afterSweeping = afterSweeping;
  *fresh = {.invertedTarget = ~addressOf(target), .payload = payload, .kind = kind};
  table.insert(*fresh);
  return fresh;
}

struct Death {
  void *action;
  void *object;
};

} // namespace

extern "C" Attachment *lowgo_attach(void *target, Int kind, void *action) {
  auto *fresh = heap::make<Attachment>();
  Attachment *attachment = attach(fresh, target, static_cast<AttachmentKind>(kind), action);
  return kind == Finalizer && attachment != fresh ? nullptr : attachment;
}

extern "C" Attachment *lowgo_findAttachment(const void *target, Int kind) {
  Guard guard(lock);
  return table.find(target, kind);
}

extern "C" void lowgo_detach(Attachment *attachment) {
  Guard guard(lock);
  if (attachment && attachment->link) {
    table.remove(*attachment);
    attachment->payload = nullptr;
  }
}

/// Not inlined, so that no collection comes between reading the address and its being a pointer again.
extern "C" void *lowgo_attachedObject(const Attachment *attachment) { return attachment->target(); }

extern "C" void *lowgo_bubbleOfObject(void *object, bool claim) {
  if (!heap::findObject(addressOf(object)).start)
    return nullptr;
  Attachment *owner =
      claim ? attach(heap::make<Attachment>(), object, BubbleOwner, scheduler::current()->bubble)
            : lowgo_findAttachment(object, BubbleOwner);
  return owner ? owner->payload : nullptr;
}

extern "C" void lowgo_serveAttachments(Int kind, const abi::Closure *body) {
  if (queues[kind].isServed.load(relaxed) || queues[kind].isServed.exchange(true))
    return;
  Goroutine *server = scheduler::create(body, 0, nullptr, scheduler::returnAddress());
  scheduler::markAsSystem(server);
  scheduler::readyLast(server);
}

/// Only the queue's server calls this, and no collection can start while it runs: so it needs no lock.
extern "C" Death lowgo_nextDeath(Int kind) {
  Queue &queue = queues[kind];
  if (std::exchange(queue.isRunningOne, true))
    --queue.unfinished;
  while (!queue.first) {
    scheduler::beginWait(kind == Finalizer ? scheduler::WaitReason::FinalizerWait
                                           : scheduler::WaitReason::CleanupWait);
    queue.idleServer = scheduler::current();
    scheduler::suspend();
  }
  Attachment &due = *queue.first;
  queue.first = std::exchange(due.next, nullptr);
  return {std::exchange(due.payload, nullptr), std::exchange(due.revived, nullptr)};
}

extern "C" Int lowgo_actionsPending(Int kind) { return queues[kind].unfinished; }

} // namespace lowgo::services
