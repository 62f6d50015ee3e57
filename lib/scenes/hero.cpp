#include "scenes/hero.hpp"

namespace gk {

bool has_action(const Sprites& sprites, std::string_view action) {
    return std::ranges::any_of(sprites.animations, [&](const Animation& animation) {
        const std::string_view name = animation.name;
        return name == action || name.substr(0, name.rfind('_')) == action;
    });
}

}  // namespace gk
