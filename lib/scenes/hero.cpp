#include "scenes/hero.hpp"

namespace gk {

bool has_action(const Sprites& sprites, std::string_view action) {
    return std::ranges::any_of(sprites.animations, [&](const Animation& animation) {
        const std::string_view name = animation.name;
        return name == action || name.substr(0, name.rfind('_')) == action;
    });
}

Pose Hero::pose_of_any(std::span<const std::string_view> actions, Point facing, int64_t milliseconds,
                       bool loops) const {
    const Sprites& sprites = renderer_.sprites();
    std::vector<std::string> names;
    for (const std::string_view action : actions)
        names.insert(names.end(), {std::string(action), fmt::format("hero_{}", action)});
    names.insert(names.end(), {"stand", "hero_stand", "idle"});
    const auto found = std::ranges::find_if(names, [&](const std::string& name) { return has_action(sprites, name); });
    const bool has_facings =
        found != names.end() && std::ranges::count(sprites.animations, *found, &Animation::name) == 0;
    Pose shown =
        found == names.end() ? Pose{} : pose(*found, has_facings ? facing_toward(facing) : -1, milliseconds, loops);
    if (!has_facings) shown.mirrored = facing.x < 0;
    return shown;
}

}  // namespace gk
