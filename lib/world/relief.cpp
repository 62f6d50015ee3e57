#include "world/relief.hpp"

#include <numeric>
#include <queue>

#include "base/math.hpp"

namespace gk {
namespace {

constexpr int height_count = 1 << 16;

/// Lowers cells until no neighbor, diagonals too, is more than one below.
void limit_steps(Grid& grid, bool wraps) {
    const Size size = grid.size();
    const auto lower = [&](Point p, int toward) {
        const uint8_t before = grid[p];
        for (const Point step : {Point{1, 0}, Point{1, 1}, Point{0, 1}, Point{-1, 1}}) {
            Point q = p + step * toward;
            if (!size.contains(q)) q = wraps ? Point{wrap(q.x, size.width), wrap(q.y, size.height)} : p;
            if (grid[q] + 1 < grid[p]) grid[p] = static_cast<uint8_t>(grid[q] + 1);
        }
        return grid[p] != before;
    };
    bool changed = false;
    do {
        changed = false;
        for_each_point(whole(size), [&](Point p) { changed |= grid[p] > 1 && lower(p, -1); });
        for_each_point(whole(size), [&](Point p) {
            const Point mirrored = Point{size.width - 1, size.height - 1} - p;
            changed |= grid[mirrored] > 1 && lower(mirrored, 1);
        });
    } while (changed && wraps);
}

/// The beach is narrow, and above it each terrain gets less than the one before.
Bands choose_bands(const Heights& heights, const Grid& land, int terrains) {
    std::vector<int64_t> land_below(height_count + 1);
    std::vector<int64_t> all_below(height_count + 1);
    for_each_point(land.bounds(), [&](Point p) {
        land_below[heights[p] + 1] += land[p];
        ++all_below[heights[p] + 1];
    });
    std::partial_sum(land_below.begin(), land_below.end(), land_below.begin());
    std::partial_sum(all_below.begin(), all_below.end(), all_below.begin());
    const auto height_over = [](const std::vector<int64_t>& below, int64_t count) {
        return static_cast<int>(std::ranges::upper_bound(below, count) - below.begin()) - 1;
    };
    const int64_t total = land_below.back();
    const int64_t beach = total / std::max(5, terrains);
    const int64_t inland = terrains - 2;
    Bands bands{{0, height_over(all_below, all_below.back() - total)}};
    for (int64_t left = inland; left > 0; --left)
        bands.floors.push_back(
            height_over(land_below, total - (total - beach) * left * (left + 1) / (inland * (inland + 1))));
    bands.floors.push_back(height_count);
    for (int n = 1; n < terrains; ++n)
        bands.floors[n] = std::clamp(bands.floors[n], bands.floors[n - 1] + 1, height_count - terrains + n);
    return bands;
}

/// Raises a cone where the land is widest, as high as the water round it allows.
void raise_summit(Grid& grid, const Grid& land, int highest, bool wraps) {
    Grid room = make_plane(land.size(), [&](Point p) { return static_cast<uint8_t>(land[p] * highest); });
    limit_steps(room, wraps);
    const auto index = static_cast<int>(std::ranges::max_element(room.values()) - room.values().begin());
    const Point summit{index % grid.width(), index / grid.width()};
    for_each_point(rect_at(summit, {1, 1}).grown(highest), [&](Point p) {
        const int cone = room[summit] - std::max(std::abs(p.x - summit.x), std::abs(p.y - summit.y));
        if (wraps) p = {wrap(p.x, grid.width()), wrap(p.y, grid.height())};
        if (grid.contains(p) && cone > grid[p]) grid[p] = static_cast<uint8_t>(cone);
    });
}

}  // namespace

Grid highest_cells(const Heights& heights, Rect area, int count) {
    std::vector<int> counts(height_count);
    for_each_point(area, [&](Point p) { ++counts[heights[p]]; });
    int shore = height_count - 1;
    for (; shore > 0 && count > counts[shore]; --shore) count -= counts[shore];
    Grid land(heights.size());
    std::vector<std::pair<int, Point>> ties;
    for_each_point(area, [&](Point p) {
        land[p] = heights[p] > shore ? 1 : 0;
        if (heights[p] != shore) return;
        int around = 0;
        for (const Point step : neighbors8) around += heights[heights.size().nearest(p + step)];
        ties.emplace_back(-around, p);
    });
    std::ranges::stable_sort(ties, {}, &std::pair<int, Point>::first);
    for (int i = 0; i < count && i < std::ssize(ties); ++i) land[ties[i].second] = 1;
    return land;
}

Grid grow_landmass(const Heights& heights, Rect area, Point peak, int count) {
    Grid land(heights.size());
    Grid seen(heights.size());
    std::priority_queue<uint64_t> shore;
    const auto reach = [&](Point p) {
        if (!area.contains(p) || std::exchange(seen[p], uint8_t{1}) != 0) return;
        shore.push(uint64_t{heights[p]} << 32 | static_cast<uint32_t>(p.y) << 16 | static_cast<uint32_t>(p.x));
    };
    reach(peak);
    for (; count > 0 && !shore.empty(); --count) {
        const Point p{static_cast<int>(shore.top() & 0xffff), static_cast<int>(shore.top() >> 16 & 0xffff)};
        shore.pop();
        land[p] = 1;
        for (const Point step : neighbors4) reach(p + step);
    }
    return land;
}

Bands cut_terrains(Relief& relief, const Grid& land, int terrains, bool wraps) {
    Bands bands = choose_bands(relief.heights, land, terrains);
    relief.terrains = make_plane(land.size(), [&](Point p) {
        uint8_t terrain = land[p];
        while (terrain > 0 && relief.heights[p] >= bands.floors[terrain + 1]) ++terrain;
        return terrain;
    });
    limit_steps(relief.terrains, wraps);
    if (std::ranges::max(relief.terrains.values()) < terrains - 1)
        raise_summit(relief.terrains, land, terrains - 1, wraps);
    for_each_point(land.bounds(),
                   [&](Point p) { relief.heights[p] = bands.clamp(relief.heights[p], relief.terrains[p]); });
    return bands;
}

}  // namespace gk
