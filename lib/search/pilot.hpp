#pragma once

#include "search/regions.hpp"

namespace gk::quest {

/// Input that takes a haul of the first region, by short flights with room to land.
std::vector<Hold> route_for(const Haul& haul, Sky& sky, const Ledges& ledges, const Regions& regions);

}  // namespace gk::quest
