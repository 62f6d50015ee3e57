#pragma once

#include "games/game.hpp"
#include "level/movement.hpp"

namespace gk::quest {

/// A platformer's numbers in `cell_unit`s and ticks.
///
/// A jump is an arc of phases, one a tick, which rises until `apex` and falls from then on. Its heights are whole
/// sixtieths of a cell, and its first tick takes what is left over, so that it rises as high as the legend says.
struct Physics {
    explicit Physics(const Movement& movement);

    /// How far down the tick of this phase moves.
    int fall(int phase) const { return depth(phase + 1) - depth(phase); }
    /// The widest gap, in whole cells, that can be jumped to a floor which is `rise` cells higher.
    int widest_gap(int rise) const;
    /// The highest wall, in whole cells, that can be jumped onto.
    int highest_wall() const { return height * (1 + air_jumps) / cell_unit; }

    int step;
    Size body;
    int height;
    int air_jumps;
    int apex;

private:
    /// How far below the top of the arc a phase starts.
    int depth(int phase) const;

    double gravity_;
};

}  // namespace gk::quest
