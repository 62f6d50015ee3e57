// Places that a user's file gives as decimals. Only + - * and / are used on them, which every machine rounds alike.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "base/geometry.hpp"

namespace gk {

struct Spot {
    double x = 0;
    double y = 0;

    bool operator==(const Spot&) const = default;
    constexpr Spot operator+(Spot other) const { return {x + other.x, y + other.y}; }
    constexpr Spot operator-(Spot other) const { return {x - other.x, y - other.y}; }
    constexpr Spot operator*(double factor) const { return {x * factor, y * factor}; }
};

constexpr Spot spot_of(Point p) {
    return {static_cast<double>(p.x), static_cast<double>(p.y)};
}

constexpr Spot spot_of(Size size) {
    return spot_of(Point{size.width, size.height});
}

/// What is too far off to matter is held at a distance that sums can't overflow.
inline int round_down(double value) {
    return static_cast<int>(std::floor(std::clamp<double>(value, -(1 << 29), 1 << 29)));
}

/// Halves go up.
inline int nearest(double value) {
    return round_down(value + 0.5);
}

inline Point nearest(Spot spot) {
    return {nearest(spot.x), nearest(spot.y)};
}

/// The box round some spots, with each edge at the nearest whole number.
Rect bounds_of(std::span<const Spot> spots);

/// A rotation, clockwise on a screen. Right angles are exact.
class Turn {
public:
    explicit Turn(double degrees);

    Spot operator()(Spot spot) const { return {spot.x * cosine_ - spot.y * sine_, spot.x * sine_ + spot.y * cosine_}; }

private:
    double cosine_ = 0;
    double sine_ = 0;
};

}  // namespace gk
