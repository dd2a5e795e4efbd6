// The page allocator: the lowest run that fits, so that the top of the arena stays free to give back.
#pragma once

#include "heap/Arena.h"
#include "heap/Heap.h"

namespace lowgo::heap {

struct NewSpan {
  PageIndex first;
  /// Bytes outside this range of addresses are zero.
  Word dirtyStart;
  Word dirtyEnd;
};

/// Describes each of `count` pages as `shape`.
NewSpan allocateSpan(Word count, const Page &shape);
void freeSpan(PageIndex first);

/// Uninitialised memory that is neither scanned nor collected. `size` is a multiple of pageBytes.
void *allocateManual(Word size);
void freeManual(void *memory);

/// Gives free pages back to the system until the heap holds at most `bytes`, and aims to stay within that.
void limitResidentBytes(Word bytes);

/// Fills in the fields about pages.
void readPageStatistics(Statistics &statistics);

} // namespace lowgo::heap
