#include "base/math.hpp"

#include <cmath>
#include <cstdlib>

namespace gk {

int isqrt(int64_t value) {
    // The floating-point root is only a first guess, so its rounding can't reach the result.
    auto root = static_cast<int64_t>(std::sqrt(static_cast<double>(value)));
    while (root * root > value) --root;
    while ((root + 1) * (root + 1) <= value) ++root;
    return static_cast<int>(root);
}

int isin(int angle) {
    constexpr int half = full_turn / 2;
    const int within_half = angle & (half - 1);
    const int x = std::min(within_half, half - within_half) * (fixed_one / (half / 2));
    const int square = fixed_mul(x, x);
    const int sine = fixed_mul(x, 102907 - fixed_mul(square, 42055 - fixed_mul(square, 4684)));
    return (angle & half) != 0 ? -sine : sine;
}

int iatan2(int64_t y, int64_t x) {
    const int64_t longer = std::max(std::abs(x), std::abs(y));
    if (longer == 0) return 0;
    const int slope = scale(std::min(std::abs(x), std::abs(y)), fixed_one, longer);
    int angle = fixed_mul(slope, full_turn / 8 + fixed_mul(fixed_one - slope, 2847));
    if (std::abs(y) > std::abs(x)) angle = full_turn / 4 - angle;
    if (x < 0) angle = full_turn / 2 - angle;
    return (y < 0 ? -angle : angle) & (full_turn - 1);
}

}  // namespace gk
