#pragma once

#include "level/level.hpp"

namespace gk {

/// The closed cells to open so that all open ones are four-connected: first the single cells that join the most areas,
/// then the shortest tunnels.
std::vector<Point> cells_to_join(Grid open);

}  // namespace gk
