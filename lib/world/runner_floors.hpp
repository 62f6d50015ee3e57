#pragma once

#include "base/noise.hpp"
#include "level/level.hpp"

namespace gk::runner {

/// The ground and tiers of platforms, with ropes across the gaps and a ladder down from every platform.
Grid make_floors(Size size, Random& random);

}  // namespace gk::runner
