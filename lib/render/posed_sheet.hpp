#pragma once

#include "map/map.hpp"

namespace gk {

/// Tiles drawn into a new sheet as cells show them, for an engine that can't show them so by itself.
struct PosedSheet {
    TilesetPtr tileset;
    /// For each tile that was asked for, its id there and 1.
    std::map<Gid, Gid> numbers;
};

enum class SlotShape { any, square };

/// `tiles` have pixels and are of one tileset. Each keeps its class and properties. The sheet's offset puts it in
/// place.
PosedSheet posed_sheet(const Map& map, const std::set<Gid>& tiles, SlotShape shape);

}  // namespace gk
