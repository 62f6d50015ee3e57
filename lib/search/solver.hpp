#pragma once

// Finds input that wins a runner level with guards off.
//
// Every hole closes, so a hero who waits somewhere safe is back in the plain level, less some gold. That is a camp:
// a cell and the gold still left. One camp leads to another by a step, or by a sortie, which starts with a dig and is
// searched to the tick. Taking gold never shuts a way, so a camp is dropped once its cell is reached with the same gold
// taken and more, and only moves that can't be undone leave choices to try. A camp is also dropped when some gold is
// out of its reach at best. Camps with the least gold left go first, and all are searched with little effort before
// any is searched with more.

#include "games/replay.hpp"

namespace gk::runner {

inline constexpr int usual_budget = 10'000'000;

/// Input that has won `level`, which has exactly one hero, by the real rules. A larger budget only carries the same
/// search further. Memory beyond a few planes of the level's size is bounded, whatever the budget.
std::optional<std::vector<Hold>> solve(const Grid& level, int64_t budget);

}  // namespace gk::runner
