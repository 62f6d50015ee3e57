#pragma once

#include "image/format.hpp"

namespace gk {

enum class BlendMode { over, add, multiply, screen };
inline constexpr std::array<std::string_view, 4> blend_mode_names{"over", "add", "multiply", "screen"};

/// Opacity is counted in millionths, which holds what users type exactly.
inline constexpr uint32_t full_opacity = 1'000'000;

__extension__ using Uint128 = unsigned __int128;

/// The W3C compositing formula on straight alpha, as one exact fraction that is rounded once.
template <class Sample>
constexpr Rgba<Sample> blend(Rgba<Sample> bottom, Rgba<Sample> top, Sample mask, uint32_t opacity, BlendMode mode) {
    using Wide = std::conditional_t<sizeof(Sample) == 1, uint64_t, Uint128>;
    constexpr Wide one = sample_max<Sample>;
    constexpr Wide full = one * one * full_opacity;
    const Wide cover = Wide{top.a} * mask * opacity;
    if (cover == 0) return bottom;
    if (cover == full && mode == BlendMode::over) return top;
    const Wide alpha = cover * one + (full - cover) * bottom.a;
    const auto mixed = [&](Wide b, Wide t) -> Wide {
        if (mode == BlendMode::over) return t * one;
        if (mode == BlendMode::add) return std::min(b + t, one) * one;
        return mode == BlendMode::multiply ? b * t : (b + t) * one - b * t;
    };
    const auto channel = [&](Wide b, Wide t) {
        const Wide sum =
            cover * ((one - bottom.a) * t * one + bottom.a * mixed(b, t)) + (full - cover) * bottom.a * b * one;
        return static_cast<Sample>((sum + alpha * one / 2) / (alpha * one));
    };
    return {channel(bottom.r, top.r), channel(bottom.g, top.g), channel(bottom.b, top.b),
            static_cast<Sample>((alpha + full / 2) / full)};
}

/// `a * b` as fractions of the largest sample, to the nearest integer.
template <class Sample>
constexpr Sample multiply(Sample a, Sample b) {
    return static_cast<Sample>((uint32_t{a} * b + sample_max<Sample> / 2) / sample_max<Sample>);
}

/// Undoes `multiply` by `alpha`, as nearly as can be. Under no alpha there is no color.
template <class Sample>
constexpr Sample divide(Sample color, Sample alpha) {
    if (alpha == 0) return 0;
    return static_cast<Sample>(std::min(sample_max<Sample>, (color * sample_max<Sample> + alpha / 2U) / alpha));
}

template <class Sample>
constexpr Rgba<Sample> premultiplied(Rgba<Sample> p) {
    return {multiply(p.r, p.a), multiply(p.g, p.a), multiply(p.b, p.a), p.a};
}

}  // namespace gk
