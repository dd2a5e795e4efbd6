// Clearing the marks before a collection, and sweeping after it.
#include "heap/Cycle.h"

#include "heap/Pages.h"

namespace lowgo::heap {
namespace {

constexpr Word markWordsPerPage = pageBytes / 8 / 64;

Word *markWords(PageIndex first) { return pointerTo<Word>(markBitsStart) + first * markWordsPerPage; }

Word countMarks(PageIndex first) {
  const Word *words = markWords(first);
  if (page(first).kind == SpanKind::Large)
    return words[0] & 1;
  Word count = 0;
  for (Word i = 0; i < page(first).pageCount * markWordsPerPage; ++i)
    count += std::popcount(words[i]);
  return count;
}

bool isCollected(const Page &span) { return span.usableBytes != 0; }

/// Builds the lists of spans with room, in address order.
class RoomLists {
public:
  RoomLists() {
    for (auto &list : spansWithRoom)
      list.store(noPage, relaxed);
  }

  void offer(PageIndex first, Word liveBytes) {
    Page &span = page(first);
    span.freeBytes = span.usableBytes - liveBytes;
    // The few gaps in a span that is nearly full cost more to find than they are worth.
    if (span.freeBytes < span.usableBytes / 16)
      return;
    Word lane = laneOf(classOf(span.objectBytes), span.hasPointers);
    span.next = noPage;
    if (last[lane] == noPage)
      spansWithRoom[lane].store(first, relaxed);
    else
      page(last[lane]).next = first;
    last[lane] = first;
  }

private:
  PageIndex last[laneCount] = {};
};

} // namespace

Amount allocatedBy(const Cache &cache) {
  Amount amount{cache.allocatedObjects, cache.allocatedBytes};
  for (Word lane = 0; lane < laneCount; ++lane)
    if (Word unused = cache.runs[lane].limit - cache.runs[lane].cursor) {
      amount.objects -= unused / classBytes[lane / 2];
      amount.bytes -= unused;
    }
  return amount;
}

void closeRuns(Cache &cache) {
  Amount amount = allocatedBy(cache);
  cache.allocatedObjects = amount.objects;
  cache.allocatedBytes = amount.bytes;
  zeroBytes(cache.runs, sizeof cache.runs);
  zeroBytes(cache.spans, sizeof cache.spans);
}

void clearMarks() {
  forEachSpan([](PageIndex first) {
    const Page &span = page(first);
    if (isCollected(span))
      zeroBytes(markWords(first), span.kind == SpanKind::Large ? 8 : 8 * markWordsPerPage * span.pageCount);
  });
}

Amount sweep() {
  Amount live{};
  RoomLists lists;
  forEachSpan([&](PageIndex first) {
    if (!isCollected(page(first)))
      return;
    Word objects = countMarks(first);
    Word bytes = objects * objectSize(page(first));
    live.objects += objects;
    live.bytes += bytes;
    if (objects == 0)
      freeSpan(first);
    else if (page(first).kind == SpanKind::Small)
      lists.offer(first, bytes);
  });
  return live;
}

} // namespace lowgo::heap
