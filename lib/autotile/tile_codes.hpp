// From tiles to codes.
#pragma once

#include "map/map.hpp"

namespace gk {

/// For each tile of a set that tilegen made, the terrain of its cell, or -1. Empty for an overlay, and for any other
/// set.
std::vector<int> cell_terrains(const Tileset& tileset);

/// What the tiles of a set that our tools made stand for.
std::optional<Legend> own_legend(const Tileset& tileset);

/// Gives a map the codes of a legend that describes a game, whatever it has now.
void settle_game(Map& map, const std::shared_ptr<const Legend>& legend);

/// Gives all the maps codes, and one legend. A tile's code is its terrain, in a set that tilegen made, and otherwise
/// follows its id. Where that makes more than `most_kinds`, every tile has the same code and the map is `coarse`.
/// Maps that have roles keep their codes.
void settle_codes(std::span<Map> maps, const std::optional<Legend>& legend, int most_kinds, Host& host);

}  // namespace gk
