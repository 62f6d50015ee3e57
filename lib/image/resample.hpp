#pragma once

#include "image/rows.hpp"

namespace gk {

/// One channel of `source` at another size, as 16-bit gray: averaged where it shrinks, interpolated where it grows.
RowSourcePtr resample_channel(RowSourcePtr source, Channel channel, Size size);

enum class Sampling { nearest, smooth };

/// RGBA pixels at another size. `smooth` averages and interpolates as above, with each color weighted by its alpha.
Bytes resample(ByteView pixels, Shape shape, Size size, Sampling sampling, int threads);

/// `image` at another size with hard edges: pixels repeat where it grows, and are averaged by alpha where it shrinks.
Image resize(const Image& image, Size size);

/// The average of the visible pixels, with the average alpha.
Color average_color(const Image& image, Rect area);

}  // namespace gk
