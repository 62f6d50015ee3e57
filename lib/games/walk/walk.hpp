#pragma once

#include "base/plane.hpp"
#include "games/game.hpp"
#include "level/level.hpp"

namespace gk {

/// A hero who walks and talks in a world of open and closed cells.
struct Walk {
    enum class Action { stand, pause, walk, run, talk, shout };
    static constexpr std::array<std::string_view, 6> action_names{"stand", "pause", "walk", "run", "talk", "shout"};

    /// Whether the arrows say which way to go, or turn the hero and drive forward and back.
    enum class Steering { direct, turning };

    /// How places lie on cells, where those are not squares of `cell_unit`.
    struct Footing {
        std::function<Point(Point place)> cell_under = cell_of;
        /// Half the side of the square that the feet cover.
        int reach = cell_unit * 3 / 10;
        /// Whether something smaller than a cell is in the way of feet at that place.
        std::function<bool(Point place)> is_blocked{};
    };

    Walk(Grid open_cells, Footing ground, Point start_place, Steering how)
        : open(std::move(open_cells)), footing(std::move(ground)), place(start_place), steering(how) {}
    void step(const Controls& controls);

    Grid open;
    Footing footing;
    Point place;
    Steering steering;
    /// 1 while the hero walks forward, and -1 while backing away.
    int pace = 0;
    /// An index into `neighbors8`.
    int facing = 4;
    Action action = Action::stand;
    int action_ticks = 0;
    int turn_ticks = 0;
    int64_t walked = 0;
    int collision_checks = 0;
    Sounds sounds;

private:
    bool fits(Point where);
    void steer(Point direction);
    void advance(int speed);
    Action next_action(const Controls& controls) const;

    Controls before_;
};

}  // namespace gk
