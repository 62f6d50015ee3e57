// Which way the roads go. Each site in turn is joined to the nearest road so far, so that they share stretches.
#pragma once

#include "overworld/sites.hpp"

namespace gk::overworld {

/// The cells of the nodes from one site or fork to the next. Both ends are clear of plateaus and houses.
using Stretch = std::vector<Point>;

std::vector<Stretch> plan_stretches(const Topography& topography, const Rivers& rivers, const Sites& sites, Seed seed);

}  // namespace gk::overworld
