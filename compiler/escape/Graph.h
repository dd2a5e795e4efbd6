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

#include "ir/Journal.h"
#include "ir/Module.h"

#include <deque>

namespace lowgo::escape {

struct Location;
struct Step;

/// Where a value is going. Nowhere if `target` is null.
struct Sink {
  Location *target = nullptr;
  int derefs = 0;
  ir::Escape why; ///< Reported if this is the step that puts something on the heap.

  [[nodiscard]] Sink shifted(int more) const { return {target, derefs + more, why}; }
};

/// What a location stands for, where users would know it.
struct Subject {
  const ir::Variable *variable = nullptr;
  const ir::Expr *allocation = nullptr;
  const ir::Function *callee = nullptr; ///< For one of its parameters.
  bool isHeap = false;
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
  Subject subject;

  // The state of one search.
  unsigned search = 0;
  int derefs = 0;
  ir::Escape why;
  const Step *way = nullptr; ///< To the search's root. Kept only for a journal.
};

/// An assignment to `target`, and the rest of the way from there.
struct Step {
  const Location *target;
  source::Pos pos;
  const Step *next;
};

class Graph {
public:
  /// `journal` may be null.
  explicit Graph(ir::Journal *journal) : journal(journal) {}

  Location *add(unsigned loopDepth, ir::Escape *verdict = nullptr, Subject subject = {});
  Location *heap() { return &heapLocation; }
  static void connect(Sink sink, Location *source);

  /// Fills in every location's verdict and leaks.
  void solve(llvm::ArrayRef<Location *> results);

private:
  void searchFrom(llvm::ArrayRef<Location *> roots, const char *cause, unsigned outlivesBelow,
                  llvm::function_ref<void(Location &)> reached);
  const Step *stepInto(const Location &target, source::Pos pos);
  void sendToHeap(const Location &source, ir::Escape why, const Location &holder, source::Pos pos);

  ir::Journal *journal;
  std::deque<Step> steps;
  Location heapLocation{.subject = {.isHeap = true}};
  std::deque<Location> locations;
  unsigned searches = 0;
};

} // namespace lowgo::escape
