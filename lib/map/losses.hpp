#pragma once

#include "map/map.hpp"

namespace gk {

/// All that a map holds beyond what `draft_of` takes from it. A map that we wrote holds nothing more.
Losses lost_as_level(const Map& map);

/// What Tiled's own picture of a map would show and ours doesn't, outlines aside.
Losses lost_as_picture(const Map& map);

/// What a level's layer is called in a map.
std::string layer_name(int index);

}  // namespace gk
