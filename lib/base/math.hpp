#pragma once

// Integer stand-ins for the floating-point functions whose results differ between machines.

#include <algorithm>
#include <cstdint>

namespace gk {

/// 1.0 in the 16.16 fixed point that fractions are kept in.
inline constexpr int fixed_one = 1 << 16;

/// Angles count this many steps to a turn.
inline constexpr int full_turn = 1 << 16;

template <class T>
constexpr T floor_div(T value, T divisor) {
    return value / divisor - (value % divisor < 0 ? 1 : 0);
}

template <class T>
constexpr T ceil_div(T value, T divisor) {
    return floor_div<T>(value + divisor - 1, divisor);
}

/// For values that are not negative; halves go up.
template <class T>
constexpr T round_div(T value, T divisor) {
    return (value + divisor / 2) / divisor;
}

/// The remainder that is never negative.
constexpr int wrap(int value, int period) {
    return value - floor_div(value, period) * period;
}

/// `value * numerator / denominator`, rounded toward zero, with no overflow on the way.
constexpr int scale(int64_t value, int64_t numerator, int64_t denominator) {
    return static_cast<int>(value * numerator / denominator);
}

constexpr int fixed_mul(int64_t a, int64_t b) {
    return static_cast<int>(a * b >> 16);
}
constexpr int lerp(int from, int to, int fraction) {
    return from + fixed_mul(int64_t{to} - from, fraction);
}

/// Eases a fraction in and out.
constexpr int smoothstep(int fraction) {
    const int t = std::clamp(fraction, 0, fixed_one);
    return fixed_mul(fixed_mul(t, t), 3 * fixed_one - 2 * t);
}

/// The square root, rounded down.
int isqrt(int64_t value);
inline int ihypot(int64_t x, int64_t y) {
    return isqrt(x * x + y * y);
}

/// A fixed-point fraction, good to 1 part in 5000.
int isin(int angle);
inline int icos(int angle) {
    return isin(angle + full_turn / 4);
}

/// The angle of (x, y), from 0 to below a full turn, good to a quarter of a degree.
int iatan2(int64_t y, int64_t x);

}  // namespace gk
