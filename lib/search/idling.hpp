#pragma once

#include "games/replay.hpp"

namespace gk::runner {

/// Input that wins `level` as `input` does, with each wait cut to the fewest ticks that still win. Only in a level
/// of millions of cells or ticks does it run out of work, and leave the later waits as they are.
std::vector<Hold> without_idling(const Grid& level, bool with_guards, std::vector<Hold> input);

}  // namespace gk::runner
