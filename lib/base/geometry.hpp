#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "base/format.hpp"

namespace gk {

struct Point {
    int x = 0;
    int y = 0;
    bool operator==(const Point&) const = default;
    constexpr Point operator+(Point other) const { return {x + other.x, y + other.y}; }
    constexpr Point operator-(Point other) const { return {x - other.x, y - other.y}; }
    constexpr Point operator*(int factor) const { return {x * factor, y * factor}; }
};

struct Size {
    int width = 0;
    int height = 0;
    bool operator==(const Size&) const = default;
    constexpr int64_t area() const { return int64_t{width} * height; }
    constexpr bool contains(Point p) const { return p.x >= 0 && p.y >= 0 && p.x < width && p.y < height; }
    constexpr Point nearest(Point p) const { return {std::clamp(p.x, 0, width - 1), std::clamp(p.y, 0, height - 1)}; }
};

struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
    bool operator==(const Rect&) const = default;
    constexpr Point origin() const { return {x, y}; }
    constexpr Size size() const { return {width, height}; }
    constexpr int right() const { return x + width; }
    constexpr int bottom() const { return y + height; }
    constexpr bool empty() const { return width <= 0 || height <= 0; }
    constexpr bool contains(Point p) const { return size().contains(p - origin()); }
    constexpr Rect moved(Point by) const { return {x + by.x, y + by.y, width, height}; }
    constexpr Rect grown(int by) const { return {x - by, y - by, width + 2 * by, height + 2 * by}; }
};

constexpr Rect rect_at(Point origin, Size size) {
    return {origin.x, origin.y, size.width, size.height};
}
constexpr Rect whole(Size size) {
    return rect_at({}, size);
}

constexpr Rect intersect(Rect a, Rect b) {
    const int x = std::max(a.x, b.x);
    const int y = std::max(a.y, b.y);
    return {x, y, std::max(0, std::min(a.right(), b.right()) - x), std::max(0, std::min(a.bottom(), b.bottom()) - y)};
}

/// The smallest rectangle round both; an empty one counts for nothing.
constexpr Rect unite(Rect a, Rect b) {
    if (a.empty() || b.empty()) return a.empty() ? b : a;
    const int x = std::min(a.x, b.x);
    const int y = std::min(a.y, b.y);
    return {x, y, std::max(a.right(), b.right()) - x, std::max(a.bottom(), b.bottom()) - y};
}

constexpr int64_t length_squared(Point p) {
    return int64_t{p.x} * p.x + int64_t{p.y} * p.y;
}

/// Clockwise from north, the order of a mask's bits.
inline constexpr std::array<Point, 8> neighbors8{
    {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};
inline constexpr std::array<Point, 4> neighbors4{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};

/// The index of `step` in `neighbors8`.
constexpr int facing_toward(Point step) {
    return static_cast<int>(std::ranges::find(neighbors8, step) - neighbors8.begin());
}

/// Calls `visit(Point)` for each point of `area`, row by row.
template <class Visit>
constexpr void for_each_point(Rect area, Visit&& visit) {
    for (int y = area.y; y < area.bottom(); ++y)
        for (int x = area.x; x < area.right(); ++x) visit(Point{x, y});
}

}  // namespace gk

template <>
struct fmt::formatter<gk::Point> : formatter<string_view> {
    auto format(gk::Point p, format_context& to) const {
        return formatter<string_view>::format(fmt::format("{},{}", p.x, p.y), to);
    }
};

template <>
struct fmt::formatter<gk::Size> : formatter<string_view> {
    auto format(gk::Size s, format_context& to) const {
        return formatter<string_view>::format(fmt::format("{}x{}", s.width, s.height), to);
    }
};
