#pragma once

#include "autotile/tiler.hpp"
#include "world/landscape.hpp"

namespace gk {

/// `world` bent to the tiles that a set has, with no ground for objects on its solid terrains.
Landscape fit_to_tiles(Landscape world, const Tiler& tiler, bool is_one_landmass, Host& host);

}  // namespace gk
