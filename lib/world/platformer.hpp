// Levels that fit a user's jump.
//
// A level is stretches in turn, each a challenge and then a rest, under a pressure that rises. A stretch is kept only
// if the hero can cross it both ways and take its coins, so that nothing can be passed for good. The proof of a whole
// level is then seldom in doubt. Both proofs are exact, so a faster solver changes no seed.
#pragma once

#include "base/noise.hpp"
#include "level/level.hpp"

namespace gk {

/// By how many percent a hero may be slower and jump lower, and still win.
inline constexpr int platformer_margin = 10;
/// With more, a proof takes minutes.
inline constexpr int platformer_air_jumps = 2;

struct PlatformerOptions {
    /// Without one, it is 160 cells long and as high as the jump needs.
    std::optional<Size> size{};
    Seed seed{};
    int count = 1;
    int difficulty = 3;
};

/// The legend has a platformer's movement and a solid kind, and some way to start and to win. Each level can be won,
/// with the margin and without, and has no trap.
std::vector<Level> make_platformer_levels(const PlatformerOptions& options, const Legend& legend, Host& host);

}  // namespace gk
