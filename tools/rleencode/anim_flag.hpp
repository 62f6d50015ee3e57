#pragma once

// --anim NAME=FRAMES[@MS][:once]

#include "common/flag.hpp"
#include "sprite/sprites.hpp"

namespace gk {

struct AnimRequest {
    std::string name;
    /// First and last frames, in either order.
    std::vector<std::pair<int, int>> ranges{};
    /// Or else what the frames' names start with.
    std::optional<std::string> prefix{};
    std::optional<int> milliseconds{};
    bool loops = true;
};

ValueType<AnimRequest> anim_request();

/// A frame as --anim knows it. They are listed in the order of the inputs.
struct NumberedFrame {
    /// With its own time.
    Step step;
    std::string_view name;
};

/// Adds the animation, in place of any of that name.
void add_animation(std::vector<Animation>& animations, const AnimRequest& request,
                   std::span<const NumberedFrame> frames, const Location& where);

}  // namespace gk
