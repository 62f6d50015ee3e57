#pragma once

#include "image/format.hpp"

namespace gk {

/// At most `most` colors, from 2 up, that show `image` with little error: clusters are split where that gains most, and
/// then refined by k-means. There is a transparent and an opaque one if the image has such pixels.
std::vector<Color> choose_palette(const Image& image, size_t most);

}  // namespace gk
