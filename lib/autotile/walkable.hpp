// The one rule of what can be walked on, for a map and for its pack alike.
#pragma once

#include "map/map.hpp"

namespace gk {

/// The classes of object that the player has art for.
inline constexpr std::array<std::string_view, 3> prop_kinds{"tree", "rock", "house"};

/// 1 for each cell that is not water or wall, and not filled in a layer named `collision`.
Grid land_of(const Map& map);

/// The kinds of object that stand in the way unless they are tiles: the props, and what worldgen scattered.
std::vector<std::string> solid_kinds(const Map& map);

/// The land that is not under a solid object. What `--solid` made is left to `TileSolids`.
Grid open_cells(const Map& map);

/// What those two gave under the first rules, for the replays that were recorded then.
Grid first_land_of(const Map& map);
Grid first_open_cells(const Map& map);

}  // namespace gk
