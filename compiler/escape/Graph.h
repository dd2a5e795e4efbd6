// The flow of values within one function, and what follows from it.
//
// A location is a variable or an allocation. An edge says that a location may be assigned another's value
// after some dereferences; -1 of them is its address:
//
//   p = &x     p <- x, -1          p = q.next     p <- q, 1          *p = q     heap <- q, 0
//
// A location must be on the heap if its address can reach one that outlives it: the heap, a result, or a
// location declared outside a loop that it is declared in.
#pragma once

#include "ir/Module.h"

#include <deque>

namespace lowgo::escape {

struct Location;

/// Where a value is going. Nowhere if `target` is null.
struct Sink {
  Location *target = nullptr;
  int derefs = 0;
  ir::Escape why; ///< Reported if this is the step that puts something on the heap.

  [[nodiscard]] Sink shifted(int more) const { return {target, derefs + more, why}; }
};

struct Location {
  struct Edge {
    Location *source;
    int derefs;
    ir::Escape why;
  };

  ir::Escape *verdict = nullptr; ///< That of its variable or allocation, if it has one.
  unsigned loopDepth = 0;
  llvm::SmallVector<Edge, 1> incoming;
  ir::Leaks leaks;

  // The state of one search.
  unsigned search = 0;
  int derefs = 0;
  ir::Escape why;
};

class Graph {
public:
  Location *add(unsigned loopDepth, ir::Escape *verdict = nullptr);
  Location *heap() { return &heapLocation; }
  static void connect(Sink sink, Location *source);

  /// Fills in every location's verdict and leaks.
  void solve(llvm::ArrayRef<Location *> results);

private:
  void searchFrom(llvm::ArrayRef<Location *> roots, const char *cause, unsigned outlivesBelow,
                  llvm::function_ref<void(Location &)> reached);

  Location heapLocation;
  std::deque<Location> locations;
  unsigned searches = 0;
};

} // namespace lowgo::escape
