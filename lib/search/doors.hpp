#pragma once

#include "map/map.hpp"

namespace gk {

/// Of an overworld, perhaps edited since it was made: each door that can't be walked to.
std::vector<Problem> door_problems(const Map& map);
/// Each house that has no door to be checked.
std::vector<std::string> house_doubts(const Map& map);

}  // namespace gk
