#pragma once

// How Godot's resource files spell values.

#include "base/spot.hpp"
#include "base/text.hpp"

namespace gk::godot {

inline std::string in_quotes(std::string_view text) {
    std::string escaped = "\"";
    for (const char c : printable(text)) {
        if (c == '"' || c == '\\') escaped += '\\';
        escaped += c;
    }
    return escaped + '"';
}

/// What goes between the brackets of an array of vectors.
inline std::string coordinates_of(std::span<const Spot> points, Spot origin = {}) {
    std::vector<std::string> numbers;
    for (const Spot point : points)
        numbers.push_back(fmt::format("{:.6g}, {:.6g}", point.x - origin.x, point.y - origin.y));
    return join(numbers);
}

}  // namespace gk::godot
