#pragma once

// Draws pictures that are not worth a stamp: large, stretched, turned, or seen once.

#include "map/map.hpp"
#include "render/canvas.hpp"

namespace gk {

struct Placement {
    /// On the canvas, before turning.
    Rect target;
    /// A tile id's flip bits.
    Gid flips = 0;
    /// Multiplies every channel, alpha too.
    Color tint = rgb(0xffffff);
    /// Clockwise about `pivot`, out of `full_turn`.
    int angle = 0;
    Point pivot{};
};

/// Each pixel takes the nearest one of `source`.
void draw_sampled(Canvas canvas, const Image& image, Rect source, const Placement& placement);

}  // namespace gk
