// The order in which package-level variables are initialised: always the earliest one in the source that
// depends on no uninitialised variable, directly or through functions.
//
// Functions may call each other in circles, so the order is found among the strongly connected components of
// the graph of mentions. A variable that shares its component, or mentions itself, is in a cycle.
#include "check/Checker.h"
#include "check/Graph.h"

#include <llvm/ADT/Sequence.h>

#include <queue>

namespace lowgo::check {
namespace {

/// A shortest way from `start` back to itself within its component, or nothing.
std::vector<unsigned> cycleThrough(unsigned start, const Graph &graph, llvm::ArrayRef<unsigned> components) {
  llvm::SmallDenseMap<unsigned, unsigned> cameFrom;
  llvm::SmallVector<unsigned> reached{start};
  for (size_t next = 0; next < reached.size() && !cameFrom.contains(start); ++next)
    for (const unsigned successor : graph[reached[next]])
      if (components[successor] == components[start] && cameFrom.try_emplace(successor, reached[next]).second)
        reached.push_back(successor);
  std::vector<unsigned> cycle;
  for (unsigned node = start; cameFrom.contains(start) && (cycle.empty() || node != start);)
    cycle.push_back(node = cameFrom[node]);
  std::ranges::reverse(cycle);
  return cycle;
}

/// The components, each after all that it mentions. Among those that are ready, the lowest rank goes first.
std::vector<unsigned> schedule(const Graph &graph, llvm::ArrayRef<unsigned> components,
                               llvm::ArrayRef<unsigned> ranks) {
  Graph users(graph.size());
  std::vector<unsigned> waitingFor(graph.size());
  for (const auto [node, mentions] : llvm::enumerate(graph)) {
    for (const unsigned mentioned : mentions) {
      if (components[mentioned] == components[node])
        continue;
      users[components[mentioned]].push_back(components[node]);
      ++waitingFor[components[node]];
    }
  }
  using Ranked = std::pair<unsigned, unsigned>;
  std::priority_queue<Ranked, std::vector<Ranked>, std::greater<>> ready;
  for (const unsigned component : llvm::seq<unsigned>(graph.size()))
    if (waitingFor[component] == 0)
      ready.emplace(ranks[component], component);
  std::vector<unsigned> order;
  while (!ready.empty()) {
    order.push_back(ready.top().second);
    ready.pop();
    for (const unsigned user : users[order.back()])
      if (--waitingFor[user] == 0)
        ready.emplace(ranks[user], user);
  }
  return order;
}

} // namespace

void Checker::orderInitializers() {
  Graph graph;
  for (Declaration &declaration : declarations)
    graph.push_back(std::move(declaration.uses));
  const std::vector<unsigned> components = componentsOf(graph);

  // A component's rank is its variable's number plus one, and 0 if it has no variable.
  std::vector<unsigned> ranks(graph.size());
  for (const Var *variable : package.variables) {
    const unsigned number = declarationOf.lookup(variable)->number;
    if (std::exchange(ranks[components[number]], number + 1) != 0)
      continue;
    llvm::SmallVector<Declaration *> cycle;
    for (const unsigned member : cycleThrough(number, graph, components))

      cycle.push_back(&declarations[member]);
    if (!cycle.empty())
      reportCycle(cycle, 0);
  }

  for (const unsigned component : schedule(graph, components, ranks)) {
    if (ranks[component] == 0)
      continue;
    const Declaration &declaration = declarations[ranks[component] - 1];
    const auto &decl = *cast<VarDecl>(declaration.decl);
    const bool isShared = decl.values.size() != decl.names.size();
    if (decl.values.empty() || (isShared && declaration.index != 0))
      continue;
    llvm::SmallVector<Var *> variables;
    for (const Name *name : isShared ? decl.names : decl.names.slice(declaration.index, 1))
      variables.push_back(cast<Var>(name->object));
    package.initOrder.push_back(
        {package.arena.copy(variables), decl.values[declaration.index], declaration.file->file});
  }
}

} // namespace lowgo::check
