#pragma once

// The pixel loops that are worth SIMD.

#include "image/format.hpp"

namespace gk {

/// RGB bytes to opaque pixels.
void widen_rgb(ByteView rgb, std::span<Color> pixels);

void set_alpha(std::span<Color> pixels, ByteView alpha);

/// Draws `top` over `bottom`, with its alpha scaled by `opacity` (0 to 255).
void draw_over(std::span<const Color> top, Color* bottom, int opacity = 255);

inline constexpr size_t linear_forms_at_once = 16;

/// The least value that any of some linear forms takes at `point`. `terms` has all their first factors, then the
/// second, third and fourth, and then their constants. Their count is a multiple of `linear_forms_at_once`.
int32_t least_linear_form(std::span<const int32_t> terms, const std::array<int32_t, 4>& point);

/// One pixel over another, to the nearest integer.
constexpr Color over(Color top, Color bottom) {
    const int under = bottom.a * (255 - top.a);
    const int total = top.a * 255 + under;
    if (top.a == 0) return bottom;
    const auto one = [&](int t, int b) {
        return static_cast<uint8_t>((t * top.a * 255 + b * under + total / 2) / total);
    };
    return {one(top.r, bottom.r), one(top.g, bottom.g), one(top.b, bottom.b),
            static_cast<uint8_t>((total + 127) / 255)};
}

}  // namespace gk
