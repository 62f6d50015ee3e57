#pragma once

#include <optional>
#include <string_view>

#include "base/geometry.hpp"

namespace gk {

/// A pixel with straight alpha, in the byte order of PNG and of SDL's RGBA32.
template <class Sample>
struct Rgba {
    Sample r = 0;
    Sample g = 0;
    Sample b = 0;
    Sample a = 0;
    bool operator==(const Rgba&) const = default;
    constexpr bool same_rgb(Rgba other) const { return r == other.r && g == other.g && b == other.b; }
    constexpr Rgba with_alpha(int alpha) const { return {r, g, b, static_cast<Sample>(alpha)}; }
};

using Color = Rgba<uint8_t>;

/// An opaque color from 0xrrggbb.
constexpr Color rgb(uint32_t hex) {
    return {static_cast<uint8_t>(hex >> 16), static_cast<uint8_t>(hex >> 8), static_cast<uint8_t>(hex), 255};
}

/// `weight` 0 gives `from`, 255 gives `to`. Alpha is mixed like any other channel.
constexpr Color mix(Color from, Color to, int weight) {
    const auto one = [&](int a, int b) { return static_cast<uint8_t>((a * (255 - weight) + b * weight + 127) / 255); };
    return {one(from.r, to.r), one(from.g, to.g), one(from.b, to.b), one(from.a, to.a)};
}

constexpr int distance_squared(Color a, Color b) {
    return (a.r - b.r) * (a.r - b.r) + (a.g - b.g) * (a.g - b.g) + (a.b - b.b) * (a.b - b.b);
}

/// Reads `#rrggbb` or `rrggbb`.
std::optional<Color> parse_color(std::string_view text);
/// The same, or with two digits of alpha first, as Tiled has it.
std::optional<Color> parse_argb(std::string_view text);

}  // namespace gk

template <>
struct fmt::formatter<gk::Color> : formatter<string_view> {
    auto format(gk::Color c, format_context& to) const {
        return formatter<string_view>::format(fmt::format("#{:02x}{:02x}{:02x}", c.r, c.g, c.b), to);
    }
};
