// The garbage collector's controls, and the hooks through which services/ take part in a collection.
#pragma once

#include "heap/Heap.h"
#include "platform/Clock.h"

namespace lowgo::collector {

/// Any may be null. The first four run on the system stack with the world stopped, and must not allocate.
struct Hooks {
  /// Before marking. Marks the services' roots with markRange.
  void (*markRoots)();
  /// For --leaks. Marks the objects that a finalizer or a weak pointer could bring back into use.
  void (*markRevivable)();
  /// When all that is reachable is marked. Clears weak pointers, and revives objects that have finalizers.
  void (*afterMarking)();
  /// When the sweep is done. May ready goroutines.
  void (*afterSweeping)();
  /// A Go func(), sync's pool cleanup. It is called before marking, on the system stack, so it must not
  /// allocate.
  const abi::Closure *clearPools;
};
extern Hooks hooks;

// For the hooks.

/// Marks what the words in the range point to. What those objects reach is marked by finishMarking.
void markRange(const void *start, Word size);
void markPointer(const void *pointer);
/// Marks what the object that holds `pointer` points to, but not the object itself.
void markContents(const void *pointer);
void finishMarking();
/// True as well for an address outside the collected heap.
bool isMarked(const void *pointer);

/// runtime.GC: a whole collection that starts after the call.
void collect();
/// debug.FreeOSMemory.
void collectAndRelease();

/// These return the old value. A negative percentage turns pacing off, and a negative limit changes nothing.
Int setGCPercent(Int percent);
Int setMemoryLimit(Int bytes);
Int currentGCPercent();

struct Statistics {
  static constexpr Word history = 256;

  heap::Statistics heap;
  Word goalBytes;
  Word collections;
  Word forcedCollections;
  platform::Nanoseconds totalPause;
  /// Collection N, counting from zero, is at N % history. The ends are in Unix time.
  platform::Nanoseconds pauses[history];
  platform::Nanoseconds pauseEnds[history];
};

/// Stops the world, so that the counts are exact.
void readStatistics(Statistics &statistics);

/// Reads GOGC, GOMEMLIMIT and LOWGO_GCSTRESS.
void initialize();

} // namespace lowgo::collector
