// What the viewer draws over a map.
#pragma once

#include "scenes/setting.hpp"

namespace gk {

void draw_grid(Canvas canvas, const Map& map, const View& view);

/// Outlines the map, and outlines and names its objects that have no tile. Returns how many objects are in view.
int draw_outlines(const Hud& hud, const MapRenderer& renderer, const MapRenderer::Pass& pass);

}  // namespace gk
