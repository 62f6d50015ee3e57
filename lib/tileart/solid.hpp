#pragma once

// Collision shapes. A coast runs at one distance from the tile's border all through a transition, and only its corners
// are fitted tile by tile, so that the shapes of neighbors meet with no step.

#include "tileart/sheet.hpp"

namespace gk {

/// Gives shapes to the tiles that show a terrain for which `solid` is true.
void add_shapes(Sheet& sheet, const std::vector<bool>& solid);

/// As Tiled holds them, each marked so that `is_as_baked` can tell it from a user's.
std::shared_ptr<const Layer> baked_shapes(std::span<const Polygon> shapes);
bool was_baked(const MapObject& shape);
/// Whether it was baked, and nobody has changed it since.
bool is_as_baked(const MapObject& shape);

}  // namespace gk
