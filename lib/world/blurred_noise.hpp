#pragma once

// The classic preset's heights: 12-bit white noise under five wrap-around blurs. Each blur adds four bits, so the
// result fills 32 bits exactly and nothing is ever rounded.

#include <functional>

#include "base/noise.hpp"

namespace gk {

inline constexpr int classic_noise_bits = 12;
inline constexpr int classic_blurs = 5;

/// Calls `visit` with stretches of rows that together cover `area` once; `first` is a stretch's place in `area`.
void blur_noise(Seed seed, Size world, Rect area,
                const std::function<void(Point first, std::span<const uint32_t> heights)>& visit);

struct HeightRange {
    uint32_t low = UINT32_MAX;
    uint32_t high = 0;
};

void widen_range(HeightRange& range, std::span<const uint32_t> heights);

/// 0 below `sand`, 1 below `grass`, and otherwise 2.
void cut_heights(std::span<const uint32_t> heights, uint32_t sand, uint32_t grass, uint8_t* codes);

}  // namespace gk
