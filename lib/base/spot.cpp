#include "base/spot.hpp"

#include <numbers>
#include <utility>

#include "base/math.hpp"

namespace gk {

Rect bounds_of(std::span<const Spot> spots) {
    if (spots.empty()) return {};
    const auto [left, right] = std::ranges::minmax(spots, {}, &Spot::x);
    const auto [top, bottom] = std::ranges::minmax(spots, {}, &Spot::y);
    const Point corner = nearest(Spot{left.x, top.y});
    return rect_at(corner, {nearest(right.x) - corner.x, nearest(bottom.y) - corner.y});
}

Turn::Turn(double degrees) {
    const int right_angles = nearest(degrees / 90);
    const double radians = (degrees - 90.0 * right_angles) * std::numbers::pi / 180;
    // The power series, since libraries differ in the last digit.
    double term = 1;
    for (int power = 0; power < 20 && term != 0; term *= radians / ++power)
        (power % 2 == 0 ? cosine_ : sine_) += power % 4 < 2 ? term : -term;
    for (int left = wrap(right_angles, 4); left > 0; --left) cosine_ = -std::exchange(sine_, cosine_);
}

}  // namespace gk
