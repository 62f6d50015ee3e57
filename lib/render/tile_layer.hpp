#pragma once

#include "render/loose_tiles.hpp"
#include "render/overview.hpp"

namespace gk {

/// Draws the cells of a layer that are in view, by whole rows where the map allows. With `backdrop` the canvas holds
/// nothing yet, and whatever the layer doesn't cover gets that color.
void draw_tile_layer(const LooseTiles& drawing, Overview& overview, std::optional<Color> backdrop);

}  // namespace gk
