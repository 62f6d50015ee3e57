#pragma once

#include "map/map.hpp"

namespace gk {

/// Fails on a flaw in a part of `map` that `use` needs, and warns of the rest. For pictures it decodes those shown.
void check_flaws(const Map& map, Use use, Host& host);

}  // namespace gk
