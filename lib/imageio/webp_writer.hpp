#pragma once

#include "imageio/png_writer.hpp"

namespace gk {

inline constexpr int longest_webp_side = 16383;

/// Lossless, down to the color under transparent pixels.
RowSinkPtr create_webp(Output& output, Shape shape, Compression compression);

}  // namespace gk
