#pragma once

#include "image/format.hpp"

namespace gk {

/// The blend modes of a map's layers.
enum class Mixing : uint8_t {
    normal,
    add,
    multiply,
    screen,
    overlay,
    darken,
    lighten,
    dodge,
    burn,
    hard_light,
    soft_light,
    difference,
    exclusion
};
inline constexpr std::array<std::string_view, 13> mixing_names{
    "normal",      "add",        "multiply",   "screen",     "overlay",    "darken",   "lighten",
    "color-dodge", "color-burn", "hard-light", "soft-light", "difference", "exclusion"};

/// The W3C's formula, for samples from 0 to 1.
double soft_light(double below, double above);

/// Draws `top` on `bottom` by the W3C's formulas, with its alpha scaled by `opacity` (0 to 255).
void draw_mixed(std::span<const Color> top, Color* bottom, int opacity, Mixing mixing);

}  // namespace gk
