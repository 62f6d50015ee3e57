#pragma once

// Where the steps of a guard-free route lead, and which of its holes they need.

#include "search/board.hpp"

namespace gk::runner {

struct Stride {
    Point from;
    Point to;
    Step step;
    /// When it ends.
    int tick = 0;
    /// For a dig, the index of the last stride that needs its hole. 0 if none does.
    int needed_until = 0;

    /// The cells that it enters or stays in, which lie in one column.
    Rect entered() const;
    std::optional<Point> dug() const;
};

/// The hero stands or hangs at `start`.
std::vector<Stride> strides_of(Point start, std::span<const Step> steps);

}  // namespace gk::runner
