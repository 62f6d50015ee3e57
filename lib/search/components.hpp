#pragma once

#include <functional>
#include <vector>

namespace gk {

/// Appends the nodes at the other ends of a node's edges. Nodes are numbered from 0.
using Neighbors = std::function<void(int node, std::vector<int>& into)>;

/// Numbers the groups of nodes that all lead to each other, from 1, so that no edge leads to a lower number. A node
/// that can't be reached from `start` gets 0. This is Kosaraju's algorithm.
std::vector<int> strongly_connected_components(int nodes, int start, const Neighbors& successors,
                                               const Neighbors& predecessors);

}  // namespace gk
