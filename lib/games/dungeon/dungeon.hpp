#pragma once

#include "games/replay.hpp"

namespace gk::dungeon {

/// A walk down through floors that are dark until seen. Reaching the last one wins.
struct Descent {
    static constexpr int sight = 6;
    /// A held key steps once, and then again and again.
    static constexpr int ticks_before_repeat = 14;
    static constexpr int ticks_between_repeats = 7;

    explicit Descent(std::vector<Level> all);
    void step(const Controls& controls);

    Outcome outcome() const { return floor + 1 == std::ssize(floors) ? Outcome::won : Outcome::playing; }
    const Grid& cells() const { return floors[floor].grid; }
    bool can_see(Point cell) const;

    std::vector<Level> floors;
    /// For each floor, 1 where a cell has been seen.
    std::vector<Grid> seen;
    int floor = 0;
    Point hero;
    /// The way that the hero last tried to go.
    Point facing{0, 1};
    int steps = 0;
    Sounds sounds;

private:
    void take_step(Point direction);
    void arrive(int on_floor, Cell stairs);
    void look_around();

    Controls before_;
    int held_ticks_ = 0;
};

/// What is wrong with one of the floors: cells cut off, and stairs that are missing or don't line up.
std::vector<Problem> floor_problems(std::span<const Level> floors, size_t index);

/// The input that walks a floor from its start to its stairs down, if it has any.
std::vector<Hold> way_down(const Level& floor);

}  // namespace gk::dungeon
