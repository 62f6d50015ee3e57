#pragma once

#include <numeric>
#include <vector>

namespace gk {

/// Union-find, with path halving. A set that is joined to another takes that one's root.
class DisjointSets {
public:
    explicit DisjointSets(size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0); }

    int find(int item) {
        while (parents_[item] != item) {
            parents_[item] = parents_[parents_[item]];
            item = parents_[item];
        }
        return item;
    }
    /// False if they were joined already.
    bool join(int a, int b) {
        a = find(a);
        b = find(b);
        parents_[a] = b;
        return a != b;
    }

private:
    std::vector<int> parents_;
};

}  // namespace gk
