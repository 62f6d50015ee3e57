#pragma once

#include "godot/nodes.hpp"

namespace gk::godot {

/// A tile object is a sprite that stands on its feet, a shape an area or a body, a point a marker, and text a label.
void add_objects(const Map& map, const Layer& layer, Parent& parent, Nodes& nodes);

}  // namespace gk::godot
