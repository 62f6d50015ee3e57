#pragma once

// Levels typed as rows of letters, and runner levels and play made at random.

#include "games/runner/runner.hpp"

namespace gk {

using Rows = std::vector<std::string_view>;

/// `symbols` are in order of code.
inline Grid grid_of(const Rows& rows, std::string_view symbols) {
    return make_plane({static_cast<int>(rows[0].size()), static_cast<int>(rows.size())},
                      [&](Point p) { return static_cast<uint8_t>(symbols.find(rows[p.y].at(p.x))); });
}

namespace runner {

/// The `vglc` letters, with `~` for a false brick and `X` for an exit ladder.
inline Grid field(const Rows& rows) {
    return grid_of(rows, ".bB~#-GEMX");
}

inline Grid random_field(Random& random) {
    Grid level = make_plane({random.between(3, 7), random.between(2, 6)}, [&](Point) {
        constexpr std::array<uint8_t, 16> cells{empty, empty, empty, empty, empty,       empty,  brick,  brick,
                                                brick, solid, solid, solid, false_brick, ladder, ladder, rope};
        return random.pick(cells);
    });
    for (const auto& [cell, most] : {std::pair{exit_ladder, 2}, {guard, 2}, {gold, 2}})
        for (int left = random.between(0, most); left > 0; --left) level[random.point_in(level.bounds())] = cell;
    for (const uint8_t cell : {gold, hero}) level[random.point_in(level.bounds())] = cell;
    return level;
}

/// Calls `watch()` after each tick.
template <class Watch>
void play_at_random(Attempt& attempt, Random& random, int ticks, Watch watch) {
    Controls controls;
    for (; ticks > 0 && attempt.outcome == Outcome::playing; --ticks) {
        if (random.percent(8)) controls = {1U << random.below(6) | (random.percent(20) ? 1U << random.below(4) : 0)};
        attempt.step(controls);
        watch();
    }
}

}  // namespace runner
}  // namespace gk
