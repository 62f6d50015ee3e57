#pragma once

// The smallest page that holds some rectangles. The search counts its work and never reads a clock, so it ends the same
// on every machine.

#include <optional>

#include "atlas/skyline.hpp"

namespace gk {

struct PageRules {
    Size largest{4096, 4096};
    /// Between rectangles, and not at the page's edge.
    int padding = 2;
    bool rotate = false;
    bool power_of_two = false;

    /// `largest`, rounded down if sides must be powers of two.
    Size bounds() const;
    bool holds(Size item) const;
};

struct PageLayout {
    Size size;
    std::vector<ItemPlace> places;
};

/// Every item must be one that the rules hold. `effort` is in `Skyline::work`, and a few tries are made whatever it is.
std::optional<PageLayout> fit_largest_page(std::span<const Size> items, const PageRules& rules, int64_t effort);
/// Never larger than `start`.
PageLayout shrink_page(std::span<const Size> items, const PageRules& rules, PageLayout start, int64_t effort);

}  // namespace gk
