#pragma once

#include <string_view>

#include "base/spot.hpp"

namespace gk {

/// How the hero of a user's game moves. Lengths are in cells, and times in seconds.
struct Movement {
    enum Type : uint8_t { topdown, platformer };

    Type type = topdown;
    double speed = 0;
    double jump = 0;
    double gravity = 0;
    Spot body{};
    int air_jumps = 0;
    /// Where a level marks no start, it is the lowest place to stand in the first column that has one.
    bool starts_left = false;
    /// The last column is a goal.
    bool ends_right = false;

    bool operator==(const Movement&) const = default;

    /// With speed and jump lower by so many percent.
    Movement lowered(int percent) const {
        Movement slower = *this;
        slower.speed = speed * (100 - percent) / 100;
        slower.jump = jump * (100 - percent) / 100;
        return slower;
    }
};

inline constexpr std::array<std::string_view, 2> movement_names{"topdown", "platformer"};

}  // namespace gk
