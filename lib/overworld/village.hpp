// A village's houses, each with a lane from its door to a road.
#pragma once

#include "overworld/sites.hpp"

namespace gk::overworld {

struct Village {
    /// Its houses and its landmark.
    std::vector<Placed> buildings;
    std::vector<Point> doors;
    /// Its square and its lanes.
    std::vector<Rect> paving;
};

/// `ground` has the site's bounds, and the roads that come there.
Village build_village(const VillageSite& site, Patch ground, const Recipe& recipe, Seed seed);

}  // namespace gk::overworld
