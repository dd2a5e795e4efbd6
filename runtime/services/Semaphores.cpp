// The waits behind package sync: semaphores, and the ticket lists of Cond.
//
// A semaphore is only a count in the program's memory. Its waiters queue in a table keyed by the count's
// address, and their records are on their own stacks.
#include "scheduler/Scheduler.h"
#include "services/Services.h"

namespace lowgo::services {
namespace {

using scheduler::WaitReason;
using Count = std::atomic<std::uint32_t>;

struct Waiter {
  scheduler::Goroutine *goroutine;
  Count *count;
  Waiter *next;
  bool served; ///< The waker has taken one from the count on its behalf.
  // Only the first waiter of a queue keeps these up to date.
  Waiter *last;
  Waiter *nextQueue;
};

class Bucket {
public:
  platform::SpinLock lock;
  /// Raised before a waiter's last look at its count, so that a release either sees it or is seen.
  std::atomic<std::uint32_t> waiters;

  void enqueue(Waiter &waiter, bool first) {
    Waiter *&head = queueOf(waiter.count);
    if (head && !first) {
      head->last = head->last->next = &waiter;
      return;
    }
    waiter.next = head;
    waiter.last = head ? head->last : &waiter;
    waiter.nextQueue = head ? head->nextQueue : nullptr;
    head = &waiter;
  }

  Waiter *dequeue(const Count *count) {
    Waiter *&head = queueOf(count);
    Waiter *waiter = head;
    if (!waiter)
      return nullptr;
    if (waiter->next) {
      waiter->next->last = waiter->last;
      waiter->next->nextQueue = waiter->nextQueue;
    }
    head = waiter->next ? waiter->next : waiter->nextQueue;
    return waiter;
  }

private:
  Waiter *&queueOf(const Count *count) {
    Waiter **link = &queues;
    while (*link && (*link)->count != count)
      link = &(*link)->nextQueue;
    return *link;
  }

  Waiter *queues;
};

constexpr int bucketBits = 13;
Bucket buckets[1 << bucketBits]{};

Bucket &bucketFor(const Count *count) { return buckets[bucketOf(addressOf(count), bucketBits)]; }

bool tryTake(Count &count) {
  for (std::uint32_t value = count.load(); value != 0;)
    if (count.compare_exchange_weak(value, value - 1))
      return true;
  return false;
}

/// In the order of the wait... constants in link_sync.go.
constexpr WaitReason waitReasons[] = {WaitReason::Semacquire,    WaitReason::MutexLock,
                                      WaitReason::RWMutexRLock,  WaitReason::RWMutexLock,
                                      WaitReason::WaitGroupWait, WaitReason::DurableWaitGroupWait};

struct TicketHolder {
  scheduler::Goroutine *goroutine;
  std::uint32_t ticket;
  TicketHolder *next;
};

/// sync.notifyList. Holders arrive nearly, but not exactly, in the order of their tickets.
struct TicketList {
  std::atomic<std::uint32_t> nextToIssue;
  std::atomic<std::uint32_t> nextToCall;
  platform::SpinLock lock;
  TicketHolder *first;
  TicketHolder *last;

  bool wasCalled(std::uint32_t ticket) const {
    return static_cast<std::int32_t>(ticket - nextToCall.load(relaxed)) < 0;
  }

  /// Unlinks the holder of `ticket`, if it has arrived.
  TicketHolder *remove(std::uint32_t ticket) {
    TicketHolder *previous = nullptr;
    for (TicketHolder *holder = first; holder; previous = holder, holder = holder->next) {
      if (holder->ticket != ticket)
        continue;
      (previous ? previous->next : first) = holder->next;
      if (!holder->next)
        last = previous;
      holder->next = nullptr;
      return holder;
    }
    return nullptr;
  }
};
static_assert(sizeof(TicketList) == 32);

void wake(scheduler::Goroutine *goroutine) {
  bool isDurable = goroutine->bubble && goroutine->waitReason >= scheduler::firstDurableWait;
  if (isDurable && goroutine->bubble != scheduler::current()->bubble) [[unlikely]]
    fatal("semaphore wake of synctest goroutine from outside bubble");
  scheduler::ready(goroutine);
}

} // namespace

extern "C" void lowgo_semacquire(Count *count, bool first, Int reason) {
  Bucket &bucket = bucketFor(count);
  // A waiter that was woken in vain has waited longest, so it goes to the front.
  for (; !tryTake(*count); first = true) {
    bucket.lock.lock();
    bucket.waiters.fetch_add(1);
    if (tryTake(*count)) {
      bucket.waiters.fetch_sub(1);
      bucket.lock.unlock();
      return;
    }
    Waiter waiter{scheduler::current(), count};
    bucket.enqueue(waiter, first);
    scheduler::parkOn(count, waitReasons[reason], bucket.lock);
    if (waiter.served)
      return;
  }
}

extern "C" void lowgo_semrelease(Count *count, bool handoff) {
  count->fetch_add(1);
  Bucket &bucket = bucketFor(count);
  if (bucket.waiters.load() == 0)
    return;
  bucket.lock.lock();
  Waiter *waiter = bucket.dequeue(count);
  if (waiter)
    bump(bucket.waiters, -1);
  bucket.lock.unlock();
  if (!waiter)
    return;
  bool served = waiter->served = handoff && tryTake(*count);
  wake(waiter->goroutine);
  if (served && !platform::isPinned())
    scheduler::yield();
}

extern "C" std::uint32_t lowgo_takeTicket(TicketList *list) { return list->nextToIssue.fetch_add(1); }

extern "C" void lowgo_awaitTicket(TicketList *list, std::uint32_t ticket) {
  list->lock.lock();
  if (list->wasCalled(ticket)) {
    list->lock.unlock();
    return;
  }
  TicketHolder holder{scheduler::current(), ticket};
  (list->first ? list->last->next : list->first) = &holder;
  list->last = &holder;
  scheduler::parkOn(list, WaitReason::CondWait, list->lock);
}

extern "C" void lowgo_callTickets(TicketList *list, bool all) {
  if (list->nextToIssue.load() == list->nextToCall.load())
    return;
  TicketHolder *called = nullptr;
  list->lock.lock();
  std::uint32_t issued = list->nextToIssue.load(), next = list->nextToCall.load(relaxed);
  if (all) {
    called = list->first;
    list->first = list->last = nullptr;
    list->nextToCall.store(issued, release);
  } else if (next != issued) {
    called = list->remove(next);
    list->nextToCall.store(next + 1, release);
  }
  list->lock.unlock();
  while (called) {
    scheduler::Goroutine *goroutine = called->goroutine;
    called = called->next; // The record goes away once its goroutine runs.
    wake(goroutine);
  }
}

} // namespace lowgo::services
