#pragma once

#include "godot/tile_set.hpp"

namespace gk::godot {

/// The line that gives a TileMapLayer its cells, which are numbered as in the map's file.
void write_cells(Output& output, const Map& map, const Layer& layer, const TileSet& tiles, Host& host);

}  // namespace gk::godot
