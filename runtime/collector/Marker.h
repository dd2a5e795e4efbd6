// Marking: any word that points into an object keeps it alive.
//
// Each thread that takes part has a Marker with its own stack of ranges to scan. One that runs dry says so,
// and the others pass it half of theirs through a shared pool.
#pragma once

#include "platform/Memory.h"

namespace lowgo::collector {

class alignas(cacheLineBytes) Marker {
public:
  /// Whether other markers are at work too, so that mark bits need atomic updates.
  static bool isParallel;

  /// Queues the words of a range, which must stay as it is until they are scanned.
  void addRange(Word start, Word size);
  /// Marks at once what the words of a range point to, and queues those objects.
  void scanRange(Word start, Word size);

  /// Scans until this marker's own stack is empty.
  void drain();
  /// Calls `addRoots` until it returns false, and goes on scanning until all markers that have joined are
  /// done.
  void join(FunctionRef<bool()> addRoots);

private:
  /// An address, with a count of words above it.
  using Range = Word;

  template <bool IsAtomic> void scan(Range range);
  template <bool IsAtomic> void drainWith();
  void shareHalf();
  bool takeShared();

  platform::MappedVector<Range> stack;
};

} // namespace lowgo::collector
