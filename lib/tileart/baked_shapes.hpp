// Collision shapes that tilegen made, and how they are told from those that a user drew or changed.
#pragma once

#include "map/layer.hpp"

namespace gk {

using Polygon = std::vector<Point>;

/// As Tiled holds them, each marked so that `is_as_baked` can tell it from a user's.
std::shared_ptr<const Layer> baked_shapes(std::span<const Polygon> shapes);
bool was_baked(const MapObject& shape);
/// Whether it was baked, and nobody has changed it since.
bool is_as_baked(const MapObject& shape);

}  // namespace gk
