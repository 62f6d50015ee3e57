#pragma once

// Flat shapes, blended by their color's alpha.

#include "render/canvas.hpp"

namespace gk {

/// Replaces the pixels, alpha too.
void clear(Canvas canvas, Rect area, Color color);
void fill_rect(Canvas canvas, Rect area, Color color);
/// Inside `area`.
void outline_rect(Canvas canvas, Rect area, Color color, int thickness = 1);
/// Inside `radius`.
void fill_ring(Canvas canvas, Point center, int radius, int thickness, Color color);
void draw_line(Canvas canvas, Point from, Point to, Color color);
void outline_ellipse(Canvas canvas, Rect area, Color color);

}  // namespace gk
