// Flat-colored pictures for whatever a recipe brings no art for.
#pragma once

#include "image/format.hpp"

namespace gk::overworld {

/// A tree, a bush, a rock, flowers or a house, and for any other class a pebble in a color of its own.
Image stand_in_for(const std::string& kind, Size tile);
/// Planks, for a bridge that runs down the map or for stairs.
Image stand_in_planks(Color color, Size tile);

/// That of the built-in terrain of this name, or else one that follows from the name.
Color flat_color(const std::string& name);

}  // namespace gk::overworld
