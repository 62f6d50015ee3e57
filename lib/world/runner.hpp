#pragma once

#include "base/noise.hpp"
#include "level/level.hpp"

namespace gk {

inline constexpr int max_difficulty = 5;

struct RunnerOptions {
    Seed seed{};
    /// From 1. Each step adds guards, gold and harder digging.
    int difficulty = 3;
    int count = 1;
    /// Whether the solver must win with the guards on too. Where it does, the level is the same as without.
    bool guards = false;
};

/// Levels of 32x22 that the solver has won. Each depends on the seed, the difficulty and its number alone.
std::vector<Level> make_runner_levels(const RunnerOptions& options, Host& host);

}  // namespace gk
