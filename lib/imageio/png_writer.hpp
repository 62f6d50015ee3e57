#pragma once

#include "image/rows.hpp"

namespace gk {

enum class Compression { fast, best };

/// `fast` streams large images strip by strip. Small ones, and all with `best`, are compressed whole.
RowSinkPtr create_png(Output& output, Shape shape, const ColorSpace& color_space, Compression compression);

/// Whether a PNG with such pixels gets the color space's profile.
bool keeps_profile(const ColorSpace& color_space, PixelFormat format);

}  // namespace gk
