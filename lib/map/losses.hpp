// What a map loses on its way into something that holds less.
#pragma once

#include "map/map.hpp"

namespace gk {

/// All that a map holds beyond what `reduced_to_codes` keeps. A map that we generated holds nothing more.
Losses beyond_codes(const Map& map);

/// Its objects and properties. The settings that worldgen records don't count.
Losses beyond_cells(const Map& map);

/// What Tiled's own picture of a map would show and ours doesn't, outlines aside.
Losses lost_as_picture(const Map& map);

/// For a file whose numbers are tile ids, with no legend to say what they mean.
Losses lost_as_tile_ids(const Map& map, bool has_empty_cells, bool has_tile_0);

}  // namespace gk
