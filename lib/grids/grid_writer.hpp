#pragma once

#include "level/nibbles.hpp"
#include "map/map.hpp"

namespace gk {

// These formats hold the cells of the first layer and nothing else.
void write_text_grid(Output& output, const Map& map, Host& host);
void write_csv_grid(Output& output, const Map& map, Host& host);
/// As Tiled exports a layer: tile ids, with flips in the top bits, and -1 for no tile.
void write_tile_id_grid(Output& output, const Map& map, Host& host);
void write_byte_grid(Output& output, const Map& map, Host& host);
void write_nibble_grid(Output& output, const Map& map, NibbleOrder order, Host& host);

}  // namespace gk
