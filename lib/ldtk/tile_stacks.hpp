// LDtk lays any number of tiles on a cell, and at any pixel. A map's layer has one a cell.
#pragma once

#include "map/map.hpp"

namespace gk::ldtk {

/// Gives numbers to the tiles of one map as they are met.
class TileNumbers {
public:
    explicit TileNumbers(Map& map) : map_(map) {}

    /// The number of the first tile. With an `offset`, it is of a copy whose tiles are moved so.
    Gid first_of(const TilesetPtr& tileset, Point offset = {});
    /// Any part of the tileset's image. One that is not on its grid becomes a tileset of its own.
    Gid number_of(const TilesetPtr& tileset, Rect area, Point offset = {});

private:
    Gid add(TilesetPtr tileset);

    Map& map_;
    std::map<std::tuple<const Tileset*, int, int>, Gid> sheets_;
    std::map<std::tuple<const Tileset*, int, int, int, int, int, int>, Gid> parts_;
};

struct LaidTile {
    /// Its top left corner in the level, and in the tileset's image.
    Point corner;
    Point source;
    Gid flips = 0;
    uint8_t alpha = 255;
};

/// As many layers as it takes to draw `tiles` in their order, bottom first. A tile between cells is moved by its
/// tileset if there are many alike, and is otherwise an object, as is one off the map.
std::vector<Layer> unstack(const std::vector<LaidTile>& tiles, const TilesetPtr& tileset, const Map& map,
                           TileNumbers& numbers, const Location& where);

}  // namespace gk::ldtk
