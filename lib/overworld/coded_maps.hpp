// An overworld for the formats that hold codes and no tiles. Each fills a `map` that has only its size, name and
// properties.
#pragma once

#include "overworld/overworld.hpp"

namespace gk::overworld {

/// One layer, of each cell's biome.
Map biome_map(const std::shared_ptr<const Overworld>& world, Map map);

/// That layer and those of the river, the cliffs, the road and the collision, with the footprints of all objects.
Map layered_map(const std::shared_ptr<const Overworld>& world, Map map);

/// One layer, whose colors make a picture of it all.
Map chart_map(const std::shared_ptr<const Overworld>& world, Map map);

}  // namespace gk::overworld
