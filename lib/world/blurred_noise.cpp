#include "world/blurred_noise.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/blurred_noise.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gk::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using Words = hn::CappedTag<uint32_t, 16>;

/// Writes whole vectors, so it may pass `count`.
void fill_noise(NoiseRow noise, int from, int count, uint32_t* row) {
    const Words d;
    auto counter = hn::Add(hn::Mul(hn::Iota(d, from), hn::Set(d, noise.step)), hn::Set(d, noise.start));
    const auto stride = hn::Set(d, noise.step * static_cast<uint32_t>(hn::Lanes(d)));
    for (size_t x = 0; x < static_cast<size_t>(count); x += hn::Lanes(d), counter = hn::Add(counter, stride)) {
        auto bits = hn::Mul(hn::Xor(counter, hn::ShiftRight<16>(counter)), hn::Set(d, mix32_factors[0]));
        bits = hn::Mul(hn::Xor(bits, hn::ShiftRight<15>(bits)), hn::Set(d, mix32_factors[1]));
        // The last step of mix32 changes only bits that are dropped here.
        hn::StoreU(hn::ShiftRight<32 - classic_noise_bits>(bits), d, row + x);
    }
}

/// Narrow enough that every row in flight stays in the first-level cache.
constexpr int block = 512;
using Row = std::array<uint32_t, block + 32>;

/// Stores are what limits the blur, and rows that are blurred together share those of its state.
constexpr int batch = 4;
using Rows = std::array<Row, batch>;

/// What a blur carries from a row to the next: its sums of three, and all of its blur that is known so far.
struct BlurState {
    Row sums;
    Row partial;
};

/// Replaces each row with the blur of the row above it, one cell to the left.
void blur_rows(Rows& rows, BlurState& state, size_t count) {
    const Words d;
    for (size_t x = 0; x < count; x += hn::Lanes(d)) {
        auto above = hn::Load(d, &state.sums[x]);
        auto partial = hn::Load(d, &state.partial[x]);
        for (Row& row : rows) {
            const auto center = hn::LoadU(d, &row[x + 1]);
            const auto sum = hn::Add(hn::Add(hn::Load(d, &row[x]), center), hn::LoadU(d, &row[x + 2]));
            hn::Store(hn::Add(partial, sum), d, &row[x]);
            partial = hn::Add(hn::Add(above, sum), hn::Sub(hn::ShiftLeft<3>(center), center));
            above = sum;
        }
        hn::Store(above, d, &state.sums[x]);
        hn::Store(partial, d, &state.partial[x]);
    }
}

void fill_wrapped(NoiseRow noise, int first, int count, int period, Row& row) {
    for (int x = 0; x < count;) {
        const int from = wrap(first + x, period);
        const int stretch = std::min(count - x, period - from);
        fill_noise(noise, from, stretch, &row[x]);
        x += stretch;
    }
}

void blur_noise_simd(Seed seed, Size world, Rect area,
                     const std::function<void(Point, std::span<const uint32_t>)>& visit) {
    alignas(64) Rows rows{};
    alignas(64) std::array<BlurState, classic_blurs> states{};
    for (int left = 0; left < area.width; left += block) {
        const int width = std::min(block, area.width - left);
        const int padded = width + 2 * classic_blurs;
        // A row of noise finishes the row that lies `classic_blurs` above it.
        for (int y = -2 * classic_blurs; y < area.height; y += batch) {
            for (int i = 0; i < batch; ++i)
                fill_wrapped(NoiseRow(seed, wrap(area.y + y + i + classic_blurs, world.height)),
                             area.x + left - classic_blurs, padded, world.width, rows[i]);
            for (int blur = 1; blur <= classic_blurs; ++blur) blur_rows(rows, states[blur - 1], padded - 2 * blur);
            for (int i = std::max(0, -y); i < std::min(batch, area.height - y); ++i)
                visit({left, y + i}, std::span(rows[i]).first(width));
        }
    }
}

void widen_range_simd(HeightRange& range, std::span<const uint32_t> heights) {
    const Words d;
    auto low = hn::Set(d, range.low);
    auto high = hn::Set(d, range.high);
    size_t x = 0;
    for (; x + hn::Lanes(d) <= heights.size(); x += hn::Lanes(d)) {
        low = hn::Min(low, hn::LoadU(d, &heights[x]));
        high = hn::Max(high, hn::LoadU(d, &heights[x]));
    }
    range = {hn::GetLane(hn::MinOfLanes(d, low)), hn::GetLane(hn::MaxOfLanes(d, high))};
    for (; x < heights.size(); ++x) range = {std::min(range.low, heights[x]), std::max(range.high, heights[x])};
}

void cut_heights_simd(std::span<const uint32_t> heights, uint32_t sand, uint32_t grass, uint8_t* codes) {
    const Words d;
    const hn::RebindToSigned<Words> counts;
    const hn::Rebind<uint8_t, Words> bytes;
    size_t x = 0;
    for (; x + hn::Lanes(d) <= heights.size(); x += hn::Lanes(d)) {
        const auto height = hn::LoadU(d, &heights[x]);
        const auto below = hn::Add(hn::VecFromMask(d, hn::Lt(height, hn::Set(d, sand))),
                                   hn::VecFromMask(d, hn::Lt(height, hn::Set(d, grass))));
        hn::StoreU(hn::DemoteTo(bytes, hn::Add(hn::BitCast(counts, below), hn::Set(counts, 2))), bytes, codes + x);
    }
    for (; x < heights.size(); ++x)
        codes[x] = static_cast<uint8_t>((heights[x] >= sand ? 1 : 0) + (heights[x] >= grass ? 1 : 0));
}

}  // namespace gk::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gk {

HWY_EXPORT(blur_noise_simd);
HWY_EXPORT(widen_range_simd);
HWY_EXPORT(cut_heights_simd);

void blur_noise(Seed seed, Size world, Rect area, const std::function<void(Point, std::span<const uint32_t>)>& visit) {
    HWY_DYNAMIC_DISPATCH(blur_noise_simd)(seed, world, area, visit);
}

void widen_range(HeightRange& range, std::span<const uint32_t> heights) {
    HWY_DYNAMIC_DISPATCH(widen_range_simd)(range, heights);
}

void cut_heights(std::span<const uint32_t> heights, uint32_t sand, uint32_t grass, uint8_t* codes) {
    HWY_DYNAMIC_DISPATCH(cut_heights_simd)(heights, sand, grass, codes);
}

}  // namespace gk
#endif
