#pragma once

#include "base/noise.hpp"
#include "world/landscape.hpp"

namespace gk {

/// Blurred white noise, stretched to 0..1: water below 0.4, sand below 0.5, grass above. The border is water, and
/// grass that touches water is sand. With two `terrains`, grass is sand too. Scans the world once, for its extremes.
/// Its `ground` is the whole world.
Landscape classic_world(Size size, Seed seed, int terrains, Host& host);

}  // namespace gk
