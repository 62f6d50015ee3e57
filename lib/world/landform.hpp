#pragma once

// The heights of the coast preset. They depend on the proportions of a world and not on its size.

#include "base/noise.hpp"
#include "world/landscape.hpp"

namespace gk {

enum class WorldShape { island, archipelago, continent, wrap };
inline constexpr std::array<std::string_view, 4> world_shape_names{"island", "archipelago", "continent", "wrap"};

constexpr bool is_one_landmass(WorldShape shape) {
    return shape == WorldShape::island || shape == WorldShape::continent;
}

/// The large forms of a world with the proportions of `size`, on a grid of about 160x120.
Heights sketch_landform(WorldShape shape, Size size, Seed seed);

/// `sketch` stretched to `size`, with the smaller forms that `size` can show.
Heights detail_landform(const Heights& sketch, Size size, Seed seed);

/// Eases the slope round the height `shore` along some stretches of coast, so that they get wide beaches. No height
/// crosses `shore`. `world` gives the proportions.
void flatten_shores(Heights& heights, int shore, Size world, Seed seed);

}  // namespace gk
