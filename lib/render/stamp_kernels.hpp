#pragma once

// The vector loops behind stamps.

#include "render/stamp.hpp"

namespace gk {

/// The widest vector that the loops use, and so the slack that `StampPixels::values` needs.
inline constexpr int stamp_vector_bytes = 64;

/// Copies the pixels that are not holes. With `soft`, spans that are not solid are blended instead.
void draw_pixels(const StampPixels<uint32_t>& stamp, const Canvas& surface, Point top_left, bool soft);
void draw_pixels(const StampPixels<uint8_t>& stamp, const Surface<uint8_t>& surface, Point top_left);

}  // namespace gk
