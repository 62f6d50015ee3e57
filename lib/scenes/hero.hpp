#pragma once

#include "render/sprite_renderer.hpp"
#include "scenes/scene.hpp"

namespace gk {

/// Whether there is an animation of `action`, in any facing.
bool has_action(const Sprites& sprites, std::string_view action);

/// The player's figure, which makes the most of art that has few animations.
class Hero {
public:
    explicit Hero(HeroArt art) : renderer_(std::move(art.sprites)), cell_(art.cell) {}

    /// As `find_pose`, but `walk` stands in for a missing `run`, and its first frame for a missing `stand`.
    Pose pose(std::string_view action, int facing, int64_t milliseconds, bool loops = true) const;
    void draw(Canvas canvas, const Setting& setting, Pose pose, Point feet) {
        renderer_.draw(canvas, pose, feet, {setting.zoom_for(cell_)});
    }

private:
    SpriteRenderer renderer_;
    int cell_;
};

}  // namespace gk
