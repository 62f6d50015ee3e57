#pragma once

#include "base/math.hpp"
#include "map/tileset.hpp"

namespace gk::ldtk {

/// LDtk counts a part of a column or a row as a whole one.
inline int tiles_along(int pixels, int side, const Tileset& tileset) {
    return std::max(1, ceil_div(pixels - 2 * tileset.margin, side + tileset.spacing));
}

}  // namespace gk::ldtk
