#pragma once

// Pictures as grids, and grids as pictures.

#include "image/rows.hpp"
#include "map/map.hpp"

namespace gk {

enum class ColorMatch { exact, nearest };

/// Each pixel's color as a code of `legend`. A transparent pixel is its first kind.
Grid read_painted_grid(const Image& image, const Legend& legend, ColorMatch match, const Location& where, Host& host);

/// A gray picture cut into terrains as an island's heights are; `land` is out of `all_land`.
Grid read_height_grid(RowSource& source, int land, int terrains);

/// One pixel a cell, in the legend's colors.
Image paint_cells(const Map& map, Rect area);

}  // namespace gk
