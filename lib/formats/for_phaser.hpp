#pragma once

#include "map/map.hpp"

namespace gk {

/// Puts in another form, which Tiled draws the same, whatever Phaser's loader would refuse or draw wrongly. Warns of
/// what has no such form. Tiles that are not held must be a `Tiler`'s.
void fit_for_phaser(Map& map, const Location& output, Host& host);

}  // namespace gk
