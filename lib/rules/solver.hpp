#pragma once

// Finds input that wins a runner level with guards off.
//
// Every hole closes, so a hero who waits somewhere safe is back in the plain level, less some gold. The solver calls
// that a camp: a cell and the gold still left. Camps lead to camps by a step, or by a sortie, which starts with a dig
// and is searched to the tick. Taking gold never shuts a way, so a camp is dropped once its cell is reached with the
// same gold and more; only moves that can't be undone leave choices to try. So is a camp from which some gold is out
// of reach at best. The camps with least gold left go first, and each is searched with little effort before any is
// searched with more.

#include "rules/replay.hpp"

namespace gk::runner {

inline constexpr int usual_budget = 10'000'000;

struct Solution {
    /// If there is any, it has been played through the real rules.
    std::optional<std::vector<Hold>> input{};
    /// How much of the budget went.
    int64_t states = 0;
    /// How many bricks the input digs.
    int digs = 0;
};

/// `level` has exactly one hero. A larger budget only carries the same search further, and memory is bounded whatever
/// the budget.
Solution solve(const Grid& level, int64_t budget);

}  // namespace gk::runner
