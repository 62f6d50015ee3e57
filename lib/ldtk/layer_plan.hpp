// A map's layers as LDtk can hold them: flat, and each with one sheet of square tiles.
#pragma once

#include "ldtk/brush.hpp"

namespace gk::ldtk {

/// What all levels share of a layer.
struct LayerStyle {
    enum Type : uint8_t { int_grid, tiles, entities };

    Type type = tiles;
    std::string name;
    int grid = 0;
    double opacity = 1;
    Spot parallax{};
    TilesetPtr tileset{};
    Brush brush{};

    bool operator==(const LayerStyle&) const = default;
};

struct LayerPlan {
    LayerStyle style;
    bool visible = true;
    Point offset{};
    Cells<uint8_t> codes{};
    /// Counting from 1 in its tileset, and never transposed.
    Cells<Gid> tiles{};
    std::span<const MapObject> objects{};
};

struct LevelPlan {
    const Map& map;
    /// Bottom first.
    std::vector<LayerPlan> layers{};
    PicturePtr backdrop{};
    bool backdrop_repeats = false;
};

/// Fails unless its cells are squares in rows. Its tiles are held afterwards, where that is needed.
LevelPlan plan_level(Map& map, Losses& lost, Host& host);

}  // namespace gk::ldtk
