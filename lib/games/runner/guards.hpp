#pragma once

#include <memory>

#include "base/noise.hpp"
#include "games/runner/routes.hpp"
#include "level/cell_lists.hpp"

namespace gk::runner {

inline constexpr int waking_ticks = ticks_per_second;
inline constexpr int trapped_ticks = 3 * ticks_per_second;
/// So few share one list, which is quicker to search and to copy than a list for each cell.
inline constexpr int few_guards = 12;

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

/// Guards take the shortest way to the hero at half speed, blind to holes. A copy is cheap, and shares what it can
/// with the original, so both must stay on one thread.
class Guards {
public:
    Guards(const Grid& cells, const std::vector<Point>& starts);

    const std::vector<Guard>& all() const { return guards_; }
    /// What decides their next choices by chance.
    Random luck() const { return random_; }
    /// May move gold, and fill and empty holes.
    void step(Grid& cells, const Quarry& quarry, int tick);
    /// Kills those in `cell`. Their gold goes back to where it was.
    void bury(Grid& cells, Point cell);
    bool touch(const Body& body);

    int collision_checks = 0;

private:
    Point choose_heading(const Guard& guard, const Grid& cells, Point hero_cell) const;
    void advance(int index, Grid& cells, Point hero_cell);
    void arrive(Guard& guard, Grid& cells);
    void escape(Guard& guard, Grid& cells, Point hero_cell);
    template <class Counts>
    bool any_near(Point pixel, int except, const Counts& counts);

    std::vector<Guard> guards_;
    CellLists lists_;
    std::shared_ptr<const std::vector<Point>> respawns_;
    std::shared_ptr<Routes> routes_;
    /// Where the guards last saw the hero.
    std::optional<Quarry> quarry_;
    Random random_;
};

/// The empty cells of the highest row that has any.
std::vector<Point> respawn_cells(const Grid& cells);

}  // namespace gk::runner
