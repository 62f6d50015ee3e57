#include "games/quest/physics.hpp"

namespace gk::quest {
namespace {

constexpr int sixtieths = 60;
constexpr int sixtieth = cell_unit / sixtieths;

/// Rounds down, but for the error of a decimal such as 4.05.
int whole_part(double value) {
    return round_down(value + 1e-6);
}

}  // namespace

Physics::Physics(const Movement& movement)
    : step(std::max(1, whole_part(movement.speed * cell_unit / ticks_per_second))),
      body{nearest(movement.body.x * cell_unit), nearest(movement.body.y * cell_unit)},
      height(whole_part(movement.jump * sixtieths) * sixtieth),
      air_jumps(movement.air_jumps),
      apex(std::max(1, whole_part(std::sqrt(2 * movement.jump / movement.gravity) * ticks_per_second))),
      gravity_(movement.gravity) {
    for (int phase = 0; phase < apex + 2 * ticks_per_second; ++phase) falls_.push_back(fall(phase));
}

int Physics::top_in_air(int feet) const {
    constexpr int quarter = cell_unit / 4;
    return std::min(feet, ceil_div(feet - height, quarter) * quarter);
}

Physics::Launch Physics::launch_in_air(int feet) const {
    const int rise = feet - top_in_air(feet);
    Launch launch{.phase = 0, .fall = height + fall(0) - rise};
    while (launch.fall > 0) {
        ++launch.phase;
        launch.fall += fall(launch.phase);
    }
    return launch;
}

int Physics::highest_wall() const {
    int top = -height;
    for (int jump = 0; jump < air_jumps; ++jump) top = top_in_air(top);
    return -top / cell_unit;
}

int Physics::depth(int phase) const {
    if (phase == 0) return height;
    if (phase == apex) return 0;
    const double ticks = phase - apex;
    const double cells = gravity_ * ticks * ticks / (2 * ticks_per_second * ticks_per_second);
    const int fallen = std::max(1, nearest(cells * sixtieths)) * sixtieth;
    return phase < apex ? std::min(fallen, height) : fallen;
}

int Physics::widest_gap(int rise) const {
    // Jumps in the air carry furthest when each gains the same height.
    const int jumps = 1 + air_jumps;
    int ticks = apex;
    while (height - depth(ticks + 1) >= rise * cell_unit / jumps) ++ticks;
    return ((ticks * jumps + 1) * step + body.width - 2) / cell_unit;
}

}  // namespace gk::quest
