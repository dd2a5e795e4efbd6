// The heap's side of a collection. The functions need the world stopped.
//
// Sweeping only frees the spans without a mark and lists those with room. Allocation does the rest lazily: it
// takes the gaps between a listed span's marks as its runs.
#pragma once

#include "heap/Arena.h"
#include "heap/Cache.h"

namespace lowgo::heap {

/// The bytes that may still be allocated before the next collection.
extern std::atomic<Int> budget;
/// If positive, every allocation takes the slow path, and each this many of them start a collection.
extern Int stressInterval;

/// For each lane, the swept spans that have room. Only a sweep adds to them, so popping needs no lock.
extern std::atomic<PageIndex> spansWithRoom[laneCount];

struct Amount {
  Word objects;
  Word bytes;
};

/// What a thread has allocated since it started.
Amount allocatedBy(const Cache &cache);
/// Gives up the thread's runs and open spans.
void closeRuns(Cache &cache);

void clearMarks();
/// Returns what survived.
Amount sweep();

} // namespace lowgo::heap
