#pragma once

#include <map>

#include "render/stamp.hpp"
#include "render/view.hpp"
#include "sprite/animation.hpp"

namespace gk {

struct SpriteStyle {
    int zoom = full_size;
    int opacity = 255;
    /// How far toward white, out of 255.
    int flash = 0;
};

/// Draws sprites at any size, keeping a stamp for each look that was used lately.
class SpriteRenderer {
public:
    explicit SpriteRenderer(Sprites sprites) : sprites_(std::move(sprites)) {}

    const Sprites& sprites() const { return sprites_; }
    /// The frame's pivot lands on `feet`.
    void draw(Canvas canvas, Pose pose, Point feet, SpriteStyle style);

private:
    Sprites sprites_;
    std::map<std::array<int, 6>, Stamp> stamps_;
    int64_t kept_pixels_ = 0;
};

}  // namespace gk
