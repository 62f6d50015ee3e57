#pragma once

#include "map/map.hpp"

namespace gk {

/// The classes of object that the player has art for. Unless they are tiles, they are solid.
inline constexpr std::array<std::string_view, 3> prop_kinds{"tree", "rock", "house"};

/// 1 for each cell that can be entered: not the lowest terrain of a set that our tools made, not filled in a layer
/// named `collision`, and not under a solid object.
Grid open_cells(const Map& map);

/// The same with no regard for objects. In any terrain set, the first of the map's `terrains` property is water too.
Grid land_of(Map map);

}  // namespace gk
