// Draws pictures that are not worth a stamp: large, stretched, turned, or seen once.
#pragma once

#include "map/layer.hpp"
#include "render/canvas.hpp"

namespace gk {

/// A rectangle whose edges may lie between pixels.
struct Box {
    Box(Rect pixels) : corner(spot_of(pixels.origin())), extent(spot_of(pixels.size())) {}
    Box(Spot top_left, Spot size) : corner(top_left), extent(size) {}

    /// The largest box in its middle that has the proportions of `size`.
    Box fitting(Size size) const {
        const Spot fitted = spot_of(size) * std::min(extent.x / size.width, extent.y / size.height);
        return {corner + (extent - fitted) * 0.5, fitted};
    }

    Spot corner;
    Spot extent;
};

struct Placement {
    /// On the canvas, before turning.
    Box target;
    /// A tile id's flip bits.
    Gid flips = 0;
    /// Multiplies every channel, alpha too.
    Color tint = rgb(0xffffff);
    Mixing mixing = Mixing::normal;
    /// Clockwise about `pivot`.
    double degrees = 0;
    Spot pivot{};
};

/// Each pixel takes the nearest one of `source`. Nothing is drawn unless `image` has all of that.
void draw_sampled(Canvas canvas, const Image& image, Rect source, const Placement& placement);

}  // namespace gk
