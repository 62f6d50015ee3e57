#include "world/classic.hpp"

#include "base/parallel.hpp"
#include "world/blurred_noise.hpp"

namespace gk {
namespace {

HeightRange find_range(Size size, Seed seed, Host& host) {
    constexpr int step = 256;
    const int strips = ceil_div(size.height, step);
    std::array<HeightRange, max_workers> ranges;
    HeightRange all;
    run_pipeline(host.threads(), strips,
                 {{Stage::any_order,
                   [&](int item, int worker) {
                       HeightRange range;
                       blur_noise(seed, size, intersect(whole(size), {0, item * step, size.width, step}),
                                  [&](Point /*first*/, auto heights) { widen_range(range, heights); });
                       ranges[worker] = range;
                   }},
                  {Stage::in_order, [&](int item, int worker) {
                       widen_range(all, std::array{ranges[worker].low, ranges[worker].high});
                       host.progress(item + 1, strips);
                   }}});
    return all;
}

/// The least height that stretches to `tenths` of the range or more.
uint32_t height_at(HeightRange range, uint64_t tenths) {
    return range.low + static_cast<uint32_t>(ceil_div<uint64_t>((range.high - range.low) * tenths, 10));
}

Grid classic_cells(Size size, Seed seed, HeightRange range, uint8_t highest, Rect area) {
    const Rect padded = area.grown(1);
    const Rect inland = intersect(padded, whole(size).grown(-1));
    Grid raw(padded.size());
    blur_noise(seed, size, inland, [&](Point first, auto heights) {
        cut_heights(heights, height_at(range, 4), height_at(range, 5), &raw[inland.origin() - padded.origin() + first]);
    });
    Grid cells(area.size());
    Bytes columns(padded.width);
    // Plain pointers and local bounds let the compiler vectorize these loops.
    uint8_t* const lowest = columns.data();
    const int width = area.width;
    for (int y = 0; y < area.height; ++y) {
        const uint8_t* const above = raw.row(y).data();
        const uint8_t* const row = raw.row(y + 1).data();
        const uint8_t* const below = raw.row(y + 2).data();
        uint8_t* const codes = cells.row(y).data();
        for (int x = 0; x < width + 2; ++x) lowest[x] = std::min(std::min(above[x], row[x]), below[x]);
        for (int x = 0; x < width; ++x) {
            const auto most = static_cast<uint8_t>(std::min(std::min(lowest[x], lowest[x + 1]), lowest[x + 2]) + 1);
            codes[x] = std::min(std::min(row[x + 1], most), highest);
        }
    }
    return cells;
}

Heights classic_heights(Size size, Seed seed, HeightRange range, Rect area) {
    Heights stretched(area.size());
    const uint64_t span = std::max(1U, range.high - range.low);
    blur_noise(seed, size, area, [&](Point first, auto heights) {
        std::ranges::transform(heights, &stretched[first], [&](uint32_t height) {
            return static_cast<uint16_t>(round_div(uint64_t{height - range.low} * 65535, span));
        });
    });
    return stretched;
}

}  // namespace

Landscape classic_world(Size size, Seed seed, int terrains, Host& host) {
    const HeightRange range = find_range(size, seed, host);
    if (terrains > 3)
        host.warn({}, fmt::format("the classic preset uses only the lowest 3 of the {} terrains", terrains));
    const auto highest = static_cast<uint8_t>(terrains - 1);
    const auto cells = [=](Rect area) {
        return make_in_blocks(area, [&](Rect block) { return classic_cells(size, seed, range, highest, block); });
    };
    const auto heights = [=](Rect area) { return classic_heights(size, seed, range, area); };
    const auto ground = [=] { return Ground{cells(whole(size)), std::identity()}; };
    return {.size = size, .cells = cells, .heights = heights, .ground = ground};
}

}  // namespace gk
