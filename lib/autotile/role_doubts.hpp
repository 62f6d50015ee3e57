// Where a map may not be the level that its designer meant, so that a verdict on it would mislead.
#pragma once

#include "level/level.hpp"
#include "map/map.hpp"

namespace gk {

/// The kind with a role whose name is a slip away from this one, which no kind has.
const Kind* kind_misspelled_as(std::string_view name, const Legend& legend);

/// Names that nearly match, things that `level` has no room for, and the like. Each says what to change.
std::vector<std::string> doubts_about(const Map& map, const Level& level);

}  // namespace gk
