// Cycles in directed graphs, for initialisation order and for instantiation without end.
#pragma once

#include <llvm/ADT/SmallVector.h>

#include <vector>

namespace lowgo::check {

/// For each node, the nodes that it has an edge to.
using Graph = std::vector<llvm::SmallVector<unsigned, 2>>;

/// For each node, the number of its strongly connected component, which is less than the number of nodes.
std::vector<unsigned> componentsOf(const Graph &graph);

} // namespace lowgo::check
