#pragma once

#include "base/noise.hpp"
#include "games/runner/field.hpp"
#include "level/cell_lists.hpp"

namespace gk::runner {

inline constexpr int trapped_ticks = 3 * ticks_per_second;

struct Guard {
    Body body;
    Point heading{};
    /// Where the gold that it carries was picked up.
    std::optional<Point> gold{};
    /// The hole that it fills, until it has stepped clear of it.
    std::optional<Point> trap{};
    /// Ticks left in the hole, or dead.
    int wait = 0;
};

/// Guards take the shortest way to the hero at half speed, blind to holes.
class Guards {
public:
    Guards(const Grid& cells, const std::vector<Point>& starts);

    const std::vector<Guard>& all() const { return guards_; }
    /// May move gold, and fill and empty holes.
    void step(Grid& cells, Point hero_cell, int tick);
    /// Kills those in `cell`. Their gold goes back to where it was.
    void bury(Grid& cells, Point cell);
    bool touch(const Body& body);

    int collision_checks = 0;

private:
    void map_routes(const Grid& cells, Point hero_cell);
    Point choose_heading(const Guard& guard, const Grid& cells, Point hero_cell) const;
    void advance(int index, Grid& cells, Point hero_cell);
    void arrive(Guard& guard, Grid& cells);
    void escape(Guard& guard, Grid& cells, Point hero_cell);
    bool any_near(Point pixel, int except, const std::function<bool(const Guard&)>& counts);

    std::vector<Guard> guards_;
    CellLists lists_;
    std::vector<Point> respawns_;
    /// Steps to the hero, or 0 where that is not known; `routed_` lists the others.
    Plane<int> steps_;
    std::vector<Point> routed_;
    Random random_;
};

/// The empty cells of the highest row that has any.
std::vector<Point> respawn_cells(const Grid& cells);

}  // namespace gk::runner
