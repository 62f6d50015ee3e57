#pragma once

#include "level/cell_lists.hpp"

namespace gk {

/// Finds which of many boxes touch an area, at the cost of those near it.
class BoxIndex {
public:
    BoxIndex() = default;
    /// A box that is no larger than a few of `usual` is small.
    BoxIndex(std::vector<Rect> boxes, int usual);

    Rect bounds() const { return bounds_; }
    /// Their indices, rising.
    std::vector<int> touching(Rect area) const;

private:
    Point bucket_of(Point pixel) const;

    std::vector<Rect> boxes_;
    Rect bounds_;
    Point origin_;
    int bucket_side_ = 1;
    /// Those no larger than a bucket, by their corners.
    CellLists small_;
    std::vector<int> large_;
};

}  // namespace gk
