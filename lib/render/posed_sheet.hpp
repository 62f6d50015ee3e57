// Tiles drawn into a new sheet as cells show them, for an engine that can't show them so by itself.
#pragma once

#include "map/map.hpp"

namespace gk {

struct PosedSheet {
    /// Its offset puts its tiles where the old ones were.
    Tileset tileset;
    /// For each tile that was asked for, its id there and 1.
    std::map<Gid, Gid> numbers;
};

/// The box round all of them, from the bottom left corner of a cell. They must have pixels.
Rect room_of(const Map& map, const std::set<Gid>& tiles);

/// Each slot shows `room`. A tile keeps its class, properties, shapes and animation.
PosedSheet posed_sheet(const Map& map, const std::set<Gid>& tiles, Rect room);

}  // namespace gk
