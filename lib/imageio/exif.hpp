#pragma once

#include "image/format.hpp"

namespace gk {

/// The orientation in EXIF data, which is laid out as a TIFF file: from 1, upright, to 8.
int exif_orientation(ByteView tiff);

/// Turns and flips the pixels as a viewer does, so that a mask painted over the photo fits it.
void turn_upright(int orientation, Shape& shape, Bytes& pixels);

}  // namespace gk
