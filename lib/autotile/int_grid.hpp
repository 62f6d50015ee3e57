// What the cells of a map from LDtk mean is in its IntGrid layers. Its other tiles are decoration.
#pragma once

#include "map/map.hpp"

namespace gk {

/// Turns a map that has such layers into one of their codes alone, and notes the rest as unread.
void keep_int_grids(Map& map);

/// The same, and turns an overlay's layers back into one.
void keep_meaning(Map& map);

}  // namespace gk
