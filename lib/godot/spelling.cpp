#include "godot/spelling.hpp"

#include "base/text.hpp"

namespace gk::godot {
namespace {

/// Positive if `c` is to the right of the way from `a` to `b`.
double side_of(Spot a, Spot b, Spot c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

bool crosses_itself(std::span<const Spot> corners) {
    const auto after = [&](size_t i) { return corners[(i + 1) % corners.size()]; };
    const auto straddles = [&](size_t i, size_t j) {
        return side_of(corners[i], after(i), corners[j]) * side_of(corners[i], after(i), after(j)) < 0;
    };
    for (size_t i = 0; i < corners.size(); ++i)
        for (size_t j = i + 2; j < corners.size(); ++j)
            if (straddles(i, j) && straddles(j, i)) return true;
    return false;
}

}  // namespace

std::string in_quotes(std::string_view text, Losses& lost) {
    std::string escaped = "\"";
    for (std::string_view rest = text; !rest.empty();) {
        const size_t length = character_length(rest);
        const auto first = static_cast<uint8_t>(rest[0]);
        if (length == 0 || first == 0) {
            lost.add(fmt::format("the exact text of '{:.40}'", printable(text)));
            escaped += fmt::format("\\\\x{:02x}", first);
        } else if (first < ' ' || first == 0x7f) {
            escaped += first == '\n' ? "\\n" : fmt::format("\\u{:04x}", first);
        } else {
            if (first == '"' || first == '\\') escaped += '\\';
            escaped += rest.substr(0, length);
        }
        rest.remove_prefix(std::max<size_t>(1, length));
    }
    return escaped + '"';
}

std::string coordinates_of(std::span<const Spot> points, Spot origin) {
    std::string text;
    for (const Spot point : points)
        text += fmt::format("{}{}, {}", text.empty() ? "" : ", ", static_cast<float>(point.x - origin.x),
                            static_cast<float>(point.y - origin.y));
    return text;
}

std::string vector_of(Spot spot) {
    return fmt::format("Vector2({})", coordinates_of({&spot, 1}));
}

std::string vector_of(Point point) {
    return fmt::format("Vector2i({}, {})", point.x, point.y);
}

std::string vector_of(Size size) {
    return vector_of(Point{size.width, size.height});
}

std::string rect_of(Rect area) {
    return fmt::format("Rect2({}, {}, {}, {})", area.x, area.y, area.width, area.height);
}

std::string color_of(Color color) {
    return fmt::format("Color({:.6g}, {:.6g}, {:.6g}, {:.6g})", color.r / 255.0, color.g / 255.0, color.b / 255.0,
                       color.a / 255.0);
}

std::vector<Spot> solid_polygon(std::vector<Spot> corners) {
    // Godot takes minutes to cut up a polygon of more.
    constexpr size_t most_corners = 4096;
    corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
    if (corners.size() > 1 && corners.front() == corners.back()) corners.pop_back();
    double area = 0;
    for (size_t i = 2; i < corners.size(); ++i) area += side_of(corners[0], corners[i - 1], corners[i]);
    if (std::abs(area) < 1e-3 || corners.size() > most_corners || crosses_itself(corners)) corners.clear();
    return corners;
}

}  // namespace gk::godot
