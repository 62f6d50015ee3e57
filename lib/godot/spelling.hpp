// How Godot's text resources spell values.
#pragma once

#include <concepts>

#include "base/color.hpp"
#include "base/losses.hpp"
#include "base/spot.hpp"

namespace gk::godot {

/// A NUL or a stray byte is spelled out, and noted as `lost`.
std::string in_quotes(std::string_view text, Losses& lost);

/// What goes between the brackets of an array of vectors.
std::string coordinates_of(std::span<const Spot> points, Spot origin = {});

/// With a point, or Godot would read an int. fmt's own `#` spells a whole number differently in each version.
std::string float_of(std::floating_point auto number) {
    const std::string text = fmt::format("{}", number);
    return text.find_first_not_of("-0123456789") == std::string::npos ? text + ".0" : text;
}

std::string vector_of(Spot spot);
std::string vector_of(Point point);
std::string vector_of(Size size);
std::string rect_of(Rect area);
std::string color_of(Color color);

inline std::string line(std::string_view key, std::string_view value) {
    return fmt::format("{} = {}\n", key, value);
}

/// Without repeated corners. Empty if it has no area or crosses itself, since Godot can't make that solid.
std::vector<Spot> solid_polygon(std::vector<Spot> corners);

}  // namespace gk::godot
