// What the cells of a map from LDtk mean is in its IntGrid layers. Its other tiles are decoration.
#pragma once

#include "map/map.hpp"

namespace gk {

/// Turns a map that has such layers into one of their codes alone, and notes the rest as unread.
void keep_int_grids(Map& map);

/// Gives a map that keeps its tiles the same codes, in its first layer of cells, and their legend. False if it has no
/// such layers.
bool take_codes_from_int_grids(Map& map);

/// The same as `keep_int_grids`, and turns an overlay's layers back into one. A map that has roles
/// becomes the level that is played.
void keep_meaning(Map& map);

}  // namespace gk
