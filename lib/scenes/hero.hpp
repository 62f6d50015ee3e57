#pragma once

#include "render/sprite_renderer.hpp"
#include "scenes/scene.hpp"

namespace gk {

/// Whether there is an animation of `action`, in any facing.
bool has_action(const Sprites& sprites, std::string_view action);

/// The player's figure, at the scale that its art was drawn for.
class Hero {
public:
    explicit Hero(HeroArt art) : renderer_(std::move(art.sprites)), cell_(art.cell) {}

    HeroArt art() const { return {renderer_.sprites(), cell_}; }
    Pose pose(std::string_view action, int facing, int64_t milliseconds, bool loops = true) const {
        return find_pose(renderer_.sprites(), action, facing, milliseconds, loops);
    }
    /// Of the first of `actions` that there is art for, with or without the runner's `hero_` before it. Art with no
    /// facings looks right.
    Pose pose_of_any(std::span<const std::string_view> actions, Point facing, int64_t milliseconds, bool loops) const;
    void draw(Canvas canvas, const Setting& setting, Pose pose, Point feet) {
        renderer_.draw(canvas, pose, feet, {setting.zoom_for(cell_)});
    }

private:
    SpriteRenderer renderer_;
    int cell_;
};

}  // namespace gk
