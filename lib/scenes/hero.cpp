#include "scenes/hero.hpp"

namespace gk {

bool has_action(const Sprites& sprites, std::string_view action) {
    return std::ranges::any_of(sprites.animations, [&](const Animation& animation) {
        const std::string_view name = animation.name;
        return name == action || name.substr(0, name.rfind('_')) == action;
    });
}

Pose Hero::pose(std::string_view action, int facing, int64_t milliseconds, bool loops) const {
    const Sprites& sprites = renderer_.sprites();
    if (has_action(sprites, action)) return find_pose(sprites, action, facing, milliseconds, loops);
    if (action == "run") return find_pose(sprites, "walk", facing, milliseconds * 3 / 2);
    if (has_action(sprites, "stand")) return find_pose(sprites, "stand", facing, milliseconds);
    return find_pose(sprites, "walk", facing, 0);
}

}  // namespace gk
