#include "search/components.hpp"

#include <algorithm>

namespace gk {
namespace {

/// The nodes that `start` leads to, in the order in which a depth-first search finishes with them.
std::vector<int> postorder(int nodes, int start, const Neighbors& successors) {
    std::vector<bool> seen(nodes);
    std::vector<int> finished;
    // Under a node's successors lies its complement, which marks its finish.
    std::vector<int> stack{start};
    while (!stack.empty()) {
        const int node = stack.back();
        stack.pop_back();
        if (node < 0) finished.push_back(~node);
        if (node < 0 || seen[node]) continue;
        seen[node] = true;
        stack.push_back(~node);
        const auto before = std::ssize(stack);
        successors(node, stack);
        std::reverse(stack.begin() + before, stack.end());
    }
    return finished;
}

}  // namespace

std::vector<int> strongly_connected_components(int nodes, int start, const Neighbors& successors,
                                               const Neighbors& predecessors) {
    constexpr int unnumbered = -1;
    std::vector<int> order = postorder(nodes, start, successors);
    std::ranges::reverse(order);
    std::vector<int> groups(nodes);
    for (const int node : order) groups[node] = unnumbered;
    int count = 0;
    for (const int first : order) {
        if (groups[first] != unnumbered) continue;
        ++count;
        for (std::vector<int> stack{first}; !stack.empty();) {
            const int node = stack.back();
            stack.pop_back();
            if (groups[node] != unnumbered) continue;
            groups[node] = count;
            predecessors(node, stack);
        }
    }
    return groups;
}

}  // namespace gk
