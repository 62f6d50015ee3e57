#pragma once

// Set pieces: small puzzles round some gold, built into a floor.

#include "base/noise.hpp"
#include "level/level.hpp"

namespace gk::runner {

/// Builds a piece of `grade` wherever one fits, and says whether it did. Grade 0 needs no digging, and 5 the most.
/// `claimed` marks the cells that earlier pieces need left as they are.
bool add_piece(Grid& level, Grid& claimed, int grade, Random& random);

}  // namespace gk::runner
