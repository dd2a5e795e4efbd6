// Package runtime's view of the heap and the collector.
#include "collector/Collector.h"

namespace lowgo::services {
namespace {

using collector::Statistics;

/// runtime.MemStats, as far as it is filled in.
struct MemStats {
  Word alloc, totalAlloc, sys, lookups, mallocs, frees;
  Word heapAlloc, heapSys, heapIdle, heapInuse, heapReleased, heapObjects;
  Word stackInuse, stackSys, spanInuse, spanSys, cacheInuse, cacheSys;
  Word bucketSys, collectorSys, otherSys, nextGC, lastGC, pauseTotal;
  Word pauses[Statistics::history], pauseEnds[Statistics::history];
  std::uint32_t collections, forcedCollections;
};

void describeHeap(const heap::Statistics &heap, MemStats &stats) {
  stats.alloc = stats.heapAlloc = heap.bytesInUse;
  stats.totalAlloc = heap.allocatedBytes;
  stats.mallocs = heap.allocatedObjects;
  stats.heapObjects = heap.objectsInUse;
  stats.frees = heap.allocatedObjects - heap.objectsInUse;
  stats.sys = heap.mappedBytes;
  stats.stackInuse = stats.stackSys = heap.manualBytes;
  stats.heapSys = heap.mappedBytes - heap.manualBytes;
  stats.heapIdle = heap.freeBytes;
  stats.heapInuse = stats.heapSys - heap.freeBytes;
  stats.heapReleased = heap.releasedBytes;
}

} // namespace

extern "C" void lowgo_readMemStats(MemStats *stats) {
  Statistics source{};
  collector::readStatistics(source);
  describeHeap(source.heap, *stats);
  stats->nextGC = source.goalBytes;
  stats->collections = source.collections;
  stats->forcedCollections = source.forcedCollections;
  stats->pauseTotal = source.totalPause;
  std::ranges::copy(source.pauses, stats->pauses);
  std::ranges::copy(source.pauseEnds, stats->pauseEnds);
  stats->lastGC = source.pauseEnds[(source.collections - 1) % Statistics::history];
}

extern "C" void lowgo_collectGarbage() { collector::collect(); }
extern "C" void lowgo_freeOSMemory() { collector::collectAndRelease(); }
extern "C" Int lowgo_gcPercent() { return collector::currentGCPercent(); }
extern "C" Int lowgo_setGCPercent(Int percent) { return collector::setGCPercent(percent); }
extern "C" Int lowgo_setMemoryLimit(Int bytes) { return collector::setMemoryLimit(bytes); }
extern "C" void lowgo_setPoolCleanup(const abi::Closure *cleanup) { collector::hooks.clearPools = cleanup; }
extern "C" Word lowgo_heapObjectAt(Word address) { return heap::findObject(address).start; }

} // namespace lowgo::services
