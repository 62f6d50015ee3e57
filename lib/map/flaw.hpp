#pragma once

#include "map/map.hpp"

namespace gk {

/// Fails on a flaw in a part of `map` that `use` needs, and warns of the rest. For pictures it decodes those shown.
void check_flaws(const Map& map, Use use, Host& host);

inline void check_flaws(std::span<const Map> maps, Use use, Host& host) {
    for (const Map& map : maps)
        if (map.has_tiles) check_flaws(map, use, host);
}

}  // namespace gk
