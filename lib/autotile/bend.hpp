// Bends generated land to the tiles that a set has. Land that the set draws rightly is left as it is.
#pragma once

#include "autotile/tiler.hpp"

namespace gk {

/// How many of the terrains, from the lowest, have tiles to join each to the one before.
int joined_terrains(const Tiler& tiler);

/// `make` with the cells changed that no tile shows. `known` is all that `make` may be asked for.
std::function<Grid(Rect)> bend_to_tiles(std::function<Grid(Rect)> make, Rect known, const Tiler& tiler);

/// Corner tiles show no land that is one cell wide. This widens what it takes for the picture to show one landmass.
void widen_necks(Grid& cells, const Tiler& tiler);

}  // namespace gk
