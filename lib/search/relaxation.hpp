#pragma once

#include "games/runner/field.hpp"

namespace gk::runner {

/// Tells when gold is lost for good. It supposes that a brick which can be dug at all is open or shut as suits.
class Relaxation {
public:
    explicit Relaxation(Size size) : seen_(size) {}

    bool reaches_gold(const Grid& cells, Point from, int gold_left);
    /// The cells that the last answer looked at.
    const std::vector<Point>& reached() const { return reached_; }

private:
    Grid seen_;
    std::vector<Point> reached_;
};

}  // namespace gk::runner
