#pragma once

#include "level/level.hpp"
#include "world/scatter.hpp"

namespace gk {

/// Spreads loot and monsters over a dungeon's floor: none by the start, and ever more further from it. A kind that the
/// legend of a user's game names goes into the cells, where it cuts nothing off. The rest are returned.
std::vector<Footprint> scatter_loot(Grid& floor, const Legend& legend, std::span<const ScatterOrder> orders, Seed seed);

}  // namespace gk
