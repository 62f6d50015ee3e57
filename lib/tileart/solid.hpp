#pragma once

// Collision shapes. A coast runs at one distance from the tile's border all through a transition, and only its corners
// are fitted tile by tile, so that the shapes of neighbors meet with no step.

#include "tileart/sheet.hpp"

namespace gk {

/// Gives shapes to the tiles that show a terrain for which `solid` is true.
void add_shapes(Sheet& sheet, const std::vector<bool>& solid);

}  // namespace gk
