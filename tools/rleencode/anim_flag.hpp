#pragma once

// --anim NAME=FRAMES[@MS]

#include "common/flag.hpp"
#include "sprite/sprites.hpp"

namespace gk {

struct AnimRequest {
    std::string name;
    /// First and last frames, in either order.
    std::vector<std::pair<int, int>> ranges;
    std::optional<int> milliseconds;
};

ValueType<AnimRequest> anim_request();

/// Adds the animation, in place of any of that name. `durations` has each frame's own time.
void add_animation(Sprites& sprites, const AnimRequest& request, std::span<const int> durations, const Location& where);

}  // namespace gk
