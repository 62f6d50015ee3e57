#pragma once

// Finds input that wins a runner level with guards on.
//
// A win is a chain of legs, each from a checkpoint to a nearer stage. The search dives on from each new checkpoint.
// When a leg fails, it tries again from the stage that has had the least work for how near it is, with a limit that
// grows by Luby's sequence. So a doomed start costs only a share of the budget, however near it came.
//
// `worldgen runner --guards` keeps a draft only if this search wins it within a budget, so all that steers it, here and
// in the ways, the guide and the legs, is part of what a seed means.

#include "search/solver.hpp"

namespace gk::runner {

/// A larger level is not searched.
inline constexpr int64_t most_guarded_cells = 256 * 256;

/// Input that has won `level`, which has exactly one hero, by the real rules. It is led by `route`, which is what
/// `find_route` gave. A larger budget only carries the same search further.
std::optional<std::vector<Hold>> solve_with_guards(const Grid& level, const std::optional<Steps>& route,
                                                   int64_t budget);

}  // namespace gk::runner
