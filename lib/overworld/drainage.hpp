// Where water runs: a priority flood from the sea gives every node a way down, and some of those ways become rivers.
#pragma once

#include "overworld/rivers.hpp"

namespace gk::overworld {

/// Once `meander` has bent them, they join up and end in the sea.
std::vector<Reach> plan_reaches(const Topography& topography, const Recipe& recipe, const Meander& meander, Seed seed);

}  // namespace gk::overworld
