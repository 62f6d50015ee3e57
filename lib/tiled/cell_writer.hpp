#pragma once

#include "map/map.hpp"
#include "tiled/tiled.hpp"

namespace gk {

/// Writes the tiles of `area` as the text of a layer's or a chunk's data: as numbers, or with `compression` as base64.
void write_cell_data(Output& output, MapSyntax syntax, const Cells<Gid>& tiles, Rect area,
                     const std::optional<std::string>& compression, Host& host);

}  // namespace gk
