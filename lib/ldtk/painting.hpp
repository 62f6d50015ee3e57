#pragma once

#include "ldtk/brush.hpp"

namespace gk::ldtk {

/// A layer of tiles as an IntGrid whose rules give those tiles.
struct Painting {
    Brush brush;
    Cells<uint8_t> codes;
    /// Counting from 1 in the layer's tileset. None where the editor's colors will do.
    Cells<Gid> tiles{};
};

/// Nothing unless the layer's tiles, which are all from `entry`, are what some codes give. They are held, unless they
/// are an overlay's that was just dressed.
std::optional<Painting> painting_of(const Map& map, const Layer& layer, const MapTileset& entry);

/// Whether a layer's codes are the terrains of an overlay, so that its tiles needn't be made to know them.
bool is_fresh_overlay(const Map& map);

}  // namespace gk::ldtk
