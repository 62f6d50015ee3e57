#pragma once

#include "games/arena/arena.hpp"

namespace gk::arena {

/// Plays the arena simply: it goes to the nearest crate or bonus, shoots what is nearest, and shies from enemies.
class Bot {
public:
    Controls decide(const Arena& arena);

private:
    void plan(const Arena& arena);

    Plane<int> steps_;
};

}  // namespace gk::arena
