#pragma once

#include "image/rows.hpp"

namespace gk {

/// One channel of `source` at another size, as 16-bit gray: averaged where it shrinks, interpolated where it grows.
RowSourcePtr resample_channel(RowSourcePtr source, Channel channel, Size size);

/// `image` at another size with hard edges: pixels repeat where it grows, and are averaged by alpha where it shrinks.
Image resize(const Image& image, Size size);

/// The average of the visible pixels, with the average alpha.
Color average_color(const Image& image, Rect area);

}  // namespace gk
