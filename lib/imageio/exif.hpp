#pragma once

#include "image/format.hpp"

namespace gk {

/// The EXIF orientation of a JPEG, from 1 (upright) to 8. Any other file is upright.
int exif_orientation(ByteView file);

/// Turns and flips the pixels as a viewer does, so that a mask painted over the photo fits it.
void turn_upright(int orientation, Shape& shape, Bytes& pixels);

}  // namespace gk
