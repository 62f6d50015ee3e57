#pragma once

// Which frame to show. An animation is named ACTION_FACING, and `facing` indexes `neighbors8`, or is -1 for none.

#include "sprite/sprites.hpp"

namespace gk {

struct Pose {
    int frame = 0;
    bool mirrored = false;
    bool operator==(const Pose&) const = default;
};

/// A missing animation falls back to the opposite side mirrored, the nearest facing, plain ACTION, `stand`, and at
/// last frame 0. One that plays once, or is not asked to loop, stays on its last frame.
Pose find_pose(const Sprites& sprites, std::string_view action, int facing, int64_t milliseconds, bool loops = true);

/// One pass of the animation that `find_pose` would play, or 0 where there is none.
int64_t duration_of(const Sprites& sprites, std::string_view action, int facing);

}  // namespace gk
