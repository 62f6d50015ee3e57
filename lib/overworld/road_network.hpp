// Which way the roads go. Each site in turn is joined to the nearest road so far, so that they share stretches.
#pragma once

#include "overworld/sites.hpp"

namespace gk::overworld {

/// From one site or fork to the next. Both ends are clear of plateaus and houses.
struct Stretch {
    /// Those of its nodes.
    std::vector<Point> cells;
    /// Which road it is a part of. Each road ends on one with a lower number.
    int road = 0;
    bool ends_road = false;
};

std::vector<Stretch> plan_stretches(const Topography& topography, const Rivers& rivers, const Sites& sites, Seed seed);

}  // namespace gk::overworld
