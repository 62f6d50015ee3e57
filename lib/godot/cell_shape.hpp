#pragma once

#include "map/map.hpp"

namespace gk::godot {

/// A map's cells in the terms of a TileSet.
struct CellShape {
    enum Kind : uint8_t { square, diamond, brick, hexagon };

    explicit CellShape(const Map& map);

    Kind kind = square;
    /// The lines that tell a TileSet of it.
    std::string settings;
    /// Where a TileMapLayer must be for its cells to lie where Tiled has them, in the pixels of the map's file.
    Spot position;
    /// From a cell's middle: the bottom left corner of its box, and its own corners.
    Spot foot;
    std::vector<Spot> outline;
};

}  // namespace gk::godot
