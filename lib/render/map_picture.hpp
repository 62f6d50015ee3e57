#pragma once

// A whole map or world as one image, framed as Tiled's own rasterizer frames it.

#include "image/rows.hpp"
#include "map/map.hpp"

namespace gk {

/// `zoom` is in millionths. Refuses a picture past the image limit.
Size map_picture_size(std::span<const Map> maps, int zoom, const Location& where);

/// Streams RGBA strips, transparent where nothing is drawn.
void write_map_picture(std::span<const Map> maps, int zoom, RowSink& sink, Host& host);

}  // namespace gk
