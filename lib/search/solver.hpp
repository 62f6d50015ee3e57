#pragma once

// Finds a route that wins a runner level with guards off.
//
// Every hole closes, so a hero who waits somewhere safe is back in the plain level, less some gold. That is a safe
// state: a cell and the gold still left. One leads to another by a step, or by a macro move, which starts with a dig
// and is searched to the tick. Taking gold never shuts a way, so a state is dominated once its cell is reached with the
// same gold taken and more, and only moves that can't be undone leave choices to try. A state is also pruned when some
// gold is out of its reach even in a relaxation of the rules. States with the least gold left go first, and all are
// searched with little effort before any is searched with more.
//
// The runner generator keeps a draft only if this search wins it within a budget, so its order and the way it counts
// states are part of what a seed means. Neither may change: a better solver is a new function beside this one.

#include "games/replay.hpp"
#include "search/board.hpp"

namespace gk::runner {

inline constexpr int usual_budget = 10'000'000;

/// Steps that win `level`, which has exactly one hero. The first is the wait for him to land. A larger budget only
/// carries the same search further. Memory beyond a few planes of the level's size is bounded, whatever the budget.
std::optional<Steps> find_route(const Grid& level, int64_t budget);

/// A route as input, if it fits in a replay and wins by the real rules.
std::optional<std::vector<Hold>> winning_input(const Grid& level, bool with_guards, const std::optional<Steps>& route);

}  // namespace gk::runner
