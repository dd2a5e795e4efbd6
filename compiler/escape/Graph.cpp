#include "escape/Graph.h"

#include "escape/Reasons.h"

namespace lowgo::escape {

namespace {

void noteLeak(std::uint8_t &leak, int derefs) {
  leak = static_cast<std::uint8_t>(std::min<int>({leak, derefs, ir::Leaks::never - 1}));
}

} // namespace

Location *Graph::add(unsigned loopDepth, ir::Escape *verdict, Subject subject) {
  return &locations.emplace_back(Location{.verdict = verdict, .loopDepth = loopDepth, .subject = subject});
}

void Graph::connect(Sink sink, Location *source) {
  if (sink.target != nullptr)
    sink.target->incoming.push_back({source, sink.derefs, sink.why});
}

const Step *Graph::stepInto(const Location &target, source::Pos pos) {
  return journal != nullptr ? &steps.emplace_back(&target, pos, target.way) : nullptr;
}

void Graph::sendToHeap(const Location &source, ir::Escape why, const Location &holder, source::Pos pos) {
  *source.verdict = why;
  if (journal != nullptr)
    notePath(*journal, *source.verdict, *stepInto(holder, pos));
}

/// Finds the fewest dereferences by which each location reaches one of `roots`. Where an address gets there,
/// its location escapes if its loop depth is at least `outlivesBelow`.
void Graph::searchFrom(llvm::ArrayRef<Location *> roots, const char *cause, unsigned outlivesBelow,
                       llvm::function_ref<void(Location &)> reached) {
  ++searches;
  std::deque<Location *> pending(roots.begin(), roots.end());
  for (Location *root : roots) {
    root->search = searches;
    root->derefs = 0;
    root->why = {};
    root->way = nullptr;
  }
  for (; !pending.empty(); pending.pop_front()) {
    Location &location = *pending.front();
    reached(location);
    for (const auto &[source, edgeDerefs, edgeWhy] : location.incoming) {
      const ir::Escape why =
          location.why ? location.why : ir::Escape{edgeWhy ? edgeWhy.cause : cause, edgeWhy.where};
      const int derefs = location.derefs + edgeDerefs;
      if (derefs < 0 && source->loopDepth >= outlivesBelow && source->verdict != nullptr && !*source->verdict)
        sendToHeap(*source, why, location, edgeWhy.where);
      // Whoever has a location's address can read its value.
      if (source->search != searches || std::max(derefs, 0) < source->derefs) {
        source->search = searches;
        source->derefs = std::max(derefs, 0);
        source->why = why;
        source->way = stepInto(location, edgeWhy.where);
        pending.push_back(source);
      }
    }
  }
}

void Graph::solve(llvm::ArrayRef<Location *> results) {
  const auto select = [&](auto predicate) {
    return llvm::to_vector(llvm::make_pointer_range(llvm::make_filter_range(locations, predicate)));
  };

  unsigned deepest = 0;
  for (const Location &location : locations)
    deepest = std::max(deepest, location.loopDepth);
  for (unsigned depth = 0; depth < deepest; ++depth)
    searchFrom(select([&](const Location &location) { return location.loopDepth == depth; }),
               "it outlives its iteration of a loop", depth + 1, [](Location &) {});

  for (const auto [index, result] : llvm::enumerate(results))
    searchFrom(result, "it is returned", 0, [&](Location &location) {
      ir::Leaks &leaks = location.leaks;
      noteLeak(index < leaks.toResult.size() ? leaks.toResult[index] : leaks.toHeap, location.derefs);
    });

  // This comes last, because all that has escaped so far is part of the heap.
  auto onHeap =
      select([](const Location &location) { return location.verdict != nullptr && *location.verdict; });
  onHeap.push_back(heap());
  searchFrom(onHeap, "something on the heap points to it", 0,
             [](Location &location) { noteLeak(location.leaks.toHeap, location.derefs); });
}

} // namespace lowgo::escape
