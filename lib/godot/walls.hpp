#pragma once

#include "map/map.hpp"

namespace gk::godot {

/// Adds a hidden layer for what is in the way, where a map's own tiles can't say: an overlay's sea, or a game's roles.
void add_walls(Map& map);

}  // namespace gk::godot
