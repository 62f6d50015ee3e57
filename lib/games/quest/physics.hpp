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
    int fall(int phase) const { return phase < std::ssize(falls_) ? falls_[phase] : depth(phase + 1) - depth(phase); }

    struct Launch {
        int phase;
        int fall;
    };
    /// The first tick of a jump in the air. Its top is lowered to a whole quarter of a cell, by joining the arc a
    /// little way on, so that the arcs of several jumps in a row are few enough to search.
    Launch launch_in_air(int feet) const;
    /// The widest gap, in whole cells, that can be jumped to a floor which is `rise` cells higher.
    int widest_gap(int rise) const;
    /// The highest wall, in whole cells, that can be jumped onto.
    int highest_wall() const;

    int step;
    Size body;
    int height;
    int air_jumps;
    int apex;

private:
    /// How far below the top of the arc a phase starts.
    int depth(int phase) const;
    int top_in_air(int feet) const;

    double gravity_;
    /// By phase, for the first seconds.
    std::vector<int> falls_;
};

}  // namespace gk::quest
