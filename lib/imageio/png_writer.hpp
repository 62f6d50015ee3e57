#pragma once

#include "image/rows.hpp"

namespace gk {

enum class Compression { fast, best };

struct Encoding {
    ColorSpace color_space{};
    Compression compression = Compression::fast;
};

/// `fast` streams large images strip by strip. Small ones, and all with `best`, are compressed whole.
RowSinkPtr create_png(Output& output, Shape shape, const Encoding& encoding, Host& host);

/// With the fewest bits a pixel that hold the palette.
void write_indexed_png(Output& output, const IndexedImage& image, const Encoding& encoding, Host& host);

/// Whether a PNG with such pixels gets the color space's profile.
bool keeps_profile(const ColorSpace& color_space, PixelFormat format);

}  // namespace gk
