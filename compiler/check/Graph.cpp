// Adapts a Graph to LLVM's search for strongly connected components.
#include "check/Graph.h"

#include <llvm/ADT/SCCIterator.h>

namespace {

struct Vertex {
  llvm::SmallVector<const Vertex *, 2> successors;
};

} // namespace

// NOLINTBEGIN(readability-identifier-naming): LLVM chooses these names.
template <> struct llvm::GraphTraits<const Vertex *> {
  using NodeRef = const Vertex *;
  using ChildIteratorType = const NodeRef *;
  static NodeRef getEntryNode(NodeRef root) { return root; }
  static ChildIteratorType child_begin(NodeRef vertex) { return vertex->successors.begin(); }
  static ChildIteratorType child_end(NodeRef vertex) { return vertex->successors.end(); }
};
// NOLINTEND(readability-identifier-naming)

namespace lowgo::check {

std::vector<unsigned> componentsOf(const Graph &graph) {
  std::vector<Vertex> vertices(graph.size() + 1);
  Vertex &root = vertices.back();
  for (size_t node = 0; node < graph.size(); ++node) {
    root.successors.push_back(&vertices[node]);
    for (const unsigned successor : graph[node])
      vertices[node].successors.push_back(&vertices[successor]);
  }
  std::vector<unsigned> components(vertices.size());
  unsigned count = 0;
  for (auto component = llvm::scc_begin<const Vertex *>(&root); !component.isAtEnd(); ++component, ++count)
    for (const Vertex *vertex : *component)
      components[vertex - vertices.data()] = count;
  components.pop_back();
  return components;
}

} // namespace lowgo::check
