#pragma once

// The only source of chance. Everything here is part of what a seed means, so none of it may change.

#include <span>
#include <string_view>

#include "base/geometry.hpp"
#include "base/math.hpp"

namespace gk {

constexpr uint64_t mix64(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

inline constexpr std::array<uint32_t, 2> mix32_factors{0x7feb352d, 0x846ca68b};

constexpr uint32_t mix32(uint32_t bits) {
    bits = (bits ^ (bits >> 16)) * mix32_factors[0];
    bits = (bits ^ (bits >> 15)) * mix32_factors[1];
    return bits ^ (bits >> 16);
}

struct Seed {
    uint64_t value = 1;

    /// An unrelated seed for each `purpose`.
    constexpr Seed derive(uint64_t purpose) const { return {mix64(mix64(value) + 0x9e3779b97f4a7c15 * (purpose + 1))}; }
    Seed derive(std::string_view name) const;
};

/// A whole number is used as it is; other text is hashed.
Seed seed_from_text(std::string_view text);

/// White noise along one row: `mix32(start + x * step)`. Each row has its own step, so no row is another one shifted.
struct NoiseRow {
    uint32_t start;
    uint32_t step;

    constexpr NoiseRow(Seed seed, int y) : NoiseRow(seed.derive(static_cast<uint32_t>(y)).value) {}
    constexpr uint32_t operator[](int x) const { return mix32(start + static_cast<uint32_t>(x) * step); }

private:
    constexpr explicit NoiseRow(uint64_t bits)
        : start(static_cast<uint32_t>(bits)), step(static_cast<uint32_t>(bits >> 32) | 1) {}
};

constexpr uint32_t white_noise(Seed seed, Point p) {
    return NoiseRow(seed, p.y)[p.x];
}

/// White noise from -1 to 1 in fixed point.
constexpr int signed_noise(Seed seed, Point p) {
    return static_cast<int>(white_noise(seed, p) >> 15) - fixed_one;
}

/// Eases between the values that `at(Point)` gives at whole positions; `x` and `y` are fixed point.
template <class At>
constexpr int interpolate(int x, int y, At&& at) {
    const Point p{x >> 16, y >> 16};
    const int across = smoothstep(x & (fixed_one - 1));
    const auto along = [&](int dy) { return lerp(at(p + Point{0, dy}), at(p + Point{1, dy}), across); };
    return lerp(along(0), along(1), smoothstep(y & (fixed_one - 1)));
}

/// Smooth noise from -1 to 1 that repeats every `period`; `x` and `y` are fixed point.
constexpr int smooth_noise(Seed seed, int x, int y, Size period) {
    return interpolate(x, y, [&](Point p) {
        return signed_noise(seed, {wrap(p.x, period.width), wrap(p.y, period.height)});
    });
}

/// A sequence of choices. Draw once per statement: compilers order a call's arguments differently.
class Random {
public:
    Random() = default;
    explicit Random(Seed seed) : state_(mix64(seed.value)) {}

    int below(int64_t bound) {
        state_ += 0x9e3779b97f4a7c15;
        return static_cast<int>((mix64(state_) >> 32) * bound >> 32);
    }
    /// Both ends included.
    int between(int low, int high) { return low + below(int64_t{high} - low + 1); }
    bool percent(int chance) { return below(100) < chance; }
    Point point_in(Rect area) { return {area.x + below(area.width), area.y + below(area.height)}; }

    template <class Items>
    auto pick(const Items& items) {
        return items[below(std::ssize(items))];
    }

    template <class Items>
    void shuffle(Items& items) {
        for (auto i = std::ssize(items); i > 1; --i) std::swap(items[i - 1], items[below(i)]);
    }

private:
    uint64_t state_ = 0;
};

}  // namespace gk
