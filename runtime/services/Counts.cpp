// Counts what selects and defers do, for --stats. An ordinary build calls none of this. See abi/Counts.h.
#include "abi/Counts.h"

#include "abi/Entries.h"
#include "channel/Select.h"
#include "platform/Clock.h"
#include "platform/Memory.h"
#include "platform/Process.h"
#include "platform/Syscall.h"

#include <linux/fcntl.h>
#include <linux/mman.h>

namespace lowgo::services {
namespace {

using abi::CaseOutcome;
using abi::CountedSite;
using abi::CountsHeader;
using abi::SiteCounts;
using platform::syscall;

std::atomic<CountsHeader *> mapped;

/// A process that cannot reach the shared memory, because it cleared its environment, say, counts in private.
CountsHeader *mapCounts() {
  std::string_view path = platform::environmentVariable(abi::countsVariable);
  Int file = path.empty() ? -1 : syscall(__NR_open, path.data(), O_RDWR | O_CLOEXEC);
  if (file < 0)
    return static_cast<CountsHeader *>(platform::mapMemory(abi::countsBytes));
  Int address = syscall(__NR_mmap, 0, abi::countsBytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  syscall(__NR_close, file);
  if (address < 0)
    fatal("cannot map the counters of --stats");
  return pointerTo<CountsHeader>(address);
}

/// Stores `made` unless another goroutine was quicker, and returns the one that was stored.
template <class T> T *publish(std::atomic<T *> &place, T *made) {
  T *earlier = nullptr;
  return place.compare_exchange_strong(earlier, made) ? made : earlier;
}

LOWGO_NOINLINE SiteCounts *addSite(const CountedSite &site) {
  CountsHeader *header = mapped.load() ? mapped.load() : publish(mapped, mapCounts());
  Word bytes =
      roundUp(sizeof(SiteCounts) + site.caseCount * sizeof(abi::CaseCounts) + site.description.length,
              cacheLineBytes);
  Word offset = sizeof(CountsHeader) + header->bytesTaken.fetch_add(bytes);
  Word index = header->siteCount.fetch_add(1);
  bool fits = offset + bytes <= abi::countsBytes && index < CountsHeader::maxSites;
  auto *counts =
      static_cast<SiteCounts *>(fits ? pointerTo(addressOf(header) + offset) : platform::mapMemory(bytes));
  counts->caseCount = site.caseCount;
  counts->descriptionBytes = site.description.length;
  copyBytes(counts->description(), site.description.data, site.description.length);
  if (fits)
    header->sites[index].store(offset);
  return counts;
}

SiteCounts &reach(CountedSite *site) {
  SiteCounts *counts = site->counts.load(acquire);
  if (!counts)
    counts = publish(site->counts, addSite(*site));
  counts->reached.fetch_add(1, relaxed);
  return *counts;
}

CaseOutcome outcomeOf(const channel::Choice &choice) {
  if (choice.index < 0)
    return CaseOutcome::Default;
  if (choice.hasParked)
    return CaseOutcome::Parked;
  if (choice.attempt.outcome == channel::Attempt::Closed)
    return CaseOutcome::Closed;
  return choice.attempt.woken ? CaseOutcome::Partner : CaseOutcome::Buffer;
}

/// The thunk of a record that lies just above a counted one, and so runs just before it.
struct CountingThunk {
  abi::Closure closure;
  CountedSite *site;
};

__attribute__((swiftcall)) void runCountingThunk(__attribute__((swift_context)) const CountingThunk *thunk) {
  abi::lowgo_countdeferredcall(thunk->site);
}

} // namespace

extern "C" {

abi::SelectResult lowgo_selectcounted(CountedSite *site, abi::SelectCase *cases, std::uint16_t *order,
                                      Int sends, Int receives, bool block) {
  SiteCounts &counts = reach(site);
  platform::Nanoseconds start = block ? platform::now() : 0;
  return channel::selectAndObserve(cases, order, sends, receives, block, [&](const channel::Choice &choice) {
    abi::CaseCounts &winner = choice.index < 0 ? counts.cases().back() : counts.cases()[choice.index];
    winner.wins[static_cast<Word>(outcomeOf(choice))].fetch_add(1, relaxed);
    if (choice.hasParked)
      winner.parkedNanoseconds.fetch_add(platform::now() - start, relaxed);
  });
}

void lowgo_countdefer(CountedSite *site) {
  SiteCounts &counts = reach(site);
  Word pending = counts.pending.fetch_add(1, relaxed) + 1;
  Word most = counts.mostPending.load(relaxed);
  while (most < pending && !counts.mostPending.compare_exchange_weak(most, pending, relaxed)) {
  }
}

void lowgo_countdeferrecord(CountedSite *site, abi::DeferRecord *anchor) {
  lowgo_countdefer(site);
  CountingThunk thunk{{reinterpret_cast<void *>(runCountingThunk)}, site};
  if (anchor)
    abi::lowgo_deferprocat(anchor, &thunk.closure, sizeof(thunk));
  else
    abi::lowgo_deferproc(&thunk.closure, sizeof(thunk));
}

void lowgo_countdeferredcall(CountedSite *site) { site->counts.load(acquire)->pending.fetch_sub(1, relaxed); }

} // extern "C"

} // namespace lowgo::services
