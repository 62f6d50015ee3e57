#pragma once

#include "overworld/overworld.hpp"

namespace gk::overworld {

/// Each of its objects takes about two kilobytes while it is written.
inline constexpr SizeLimit drawn_limit{16384, int64_t{1} << 24, "cells",
                                       "an overworld with tiles; bake it by --region, or as a version 1 pack"};

/// The region in the recipe's art, with its houses and props as tile objects. `map` has only its size, name and
/// properties.
Map drawn_map(const std::shared_ptr<const Overworld>& world, Map map, Host& host);

}  // namespace gk::overworld
