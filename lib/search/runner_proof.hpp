#pragma once

// Proofs that a level can't be won. Every doubt goes the hero's way: each brick is open or shut as suits, and guards
// fetch gold and lend their heads.

#include "games/runner/field.hpp"

namespace gk::runner {

/// What keeps a level from even starting: no hero, several, or a code that is not the runner's.
std::vector<std::string> cast_problems(const Grid& level);

/// Those, or else gold out of reach, gold that can't all be had on one route, and an exit out of reach.
std::vector<std::string> proven_problems(const Grid& level);

}  // namespace gk::runner
