#pragma once

// Aseprite's blend modes, rounded at each step where the editor rounds, so that a picture is the one that it shows.

#include "image/format.hpp"

namespace gk::aseprite {

/// As the file numbers them.
enum class Blend : uint8_t {
    normal,
    multiply,
    screen,
    overlay,
    darken,
    lighten,
    color_dodge,
    color_burn,
    hard_light,
    soft_light,
    difference,
    exclusion,
    hue,
    saturation,
    color,
    luminosity,
    addition,
    subtract,
    divide
};

/// Whether the mode treats each channel by itself.
constexpr bool is_separable(Blend mode) {
    return mode < Blend::hue || mode > Blend::luminosity;
}

/// `a * b / 255` to the nearest integer. `a` may be negative.
constexpr int times(int a, int b) {
    const int product = a * b + 128;
    return (product + (product >> 8)) >> 8;
}

/// Puts each of `source` on the pixel of `backdrop` at the same place.
void blend_row(std::span<const Color> source, int opacity, Blend mode, std::span<Color> backdrop);

}  // namespace gk::aseprite
