#pragma once

// Proofs that a level can't be won. Every doubt goes the hero's way.

#include "games/runner/field.hpp"

namespace gk::runner {

/// The `cast_problems`, or else gold out of reach, gold that can't all be had on one route, and an exit out of reach.
/// Each brick is open or shut as suits, and guards fetch gold and lend their heads anywhere.
std::vector<Problem> proven_problems(const Grid& level);

/// Those, or else what a closer look at the rules shows: only a brick that the hero can get to dig ever opens, a guard
/// is walked over only in a hole, and the hero may be caught before he can move.
std::vector<Problem> problems_with_guards(const Grid& level);

}  // namespace gk::runner
