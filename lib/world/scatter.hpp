#pragma once

#include "base/noise.hpp"
#include "world/landscape.hpp"

namespace gk {

inline constexpr int max_scattered = 1'000'000;

struct ScatterOrder {
    std::string kind;
    int count = 0;
};

/// A start, and then the objects, all on the largest landmass. Each has a ring of free land round it, so none can cut
/// anything off. A `house` covers 3x2 cells and the rest one.
std::vector<Footprint> scatter_objects(const Landscape& world, std::vector<ScatterOrder> orders, Seed seed);

/// Those whose first cell lies in `region`, moved and cut to it.
std::vector<Footprint> objects_in(const std::vector<Footprint>& objects, Rect region);

}  // namespace gk
