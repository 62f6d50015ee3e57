#pragma once

// What the pictures of checked levels share.

#include "level/level.hpp"
#include "render/canvas.hpp"

namespace gk {

/// In pixels. A large level gets smaller cells.
int cell_side_for(Size cells);

/// By code. An empty one draws nothing.
using Icons = std::array<Image, max_kinds>;
void draw_icons(Image& picture, const Grid& cells, const Icons& icons, int side);

void draw_route_line(Canvas canvas, Point from, Point to, int side, Color color);
void ring_problems(Canvas canvas, std::span<const Problem> problems, int side);

}  // namespace gk
