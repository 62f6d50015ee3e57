#pragma once

// Proofs that a level can't be won. Every doubt goes the hero's way: each brick is open or shut as suits, and guards
// fetch gold and lend their heads.

#include "games/runner/field.hpp"

namespace gk::runner {

/// The `cast_problems`, or else gold out of reach, gold that can't all be had on one route, and an exit out of reach.
std::vector<std::string> proven_problems(const Grid& level);

}  // namespace gk::runner
