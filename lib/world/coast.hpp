#pragma once

#include "world/landform.hpp"
#include "world/relief.hpp"

namespace gk {

inline constexpr int min_coast_side = 8;

struct CoastOptions {
    Size size{160, 120};
    Seed seed{};
    WorldShape shape = WorldShape::island;
    /// Out of `all_land`.
    int land = all_land / 100 * 45;
    int terrains = 3;
};

/// Settles the sea level and what joins what on a grid of bounded size, and enlarges from it whatever is asked for.
Landscape coast_world(const CoastOptions& options, Host& host);

}  // namespace gk
