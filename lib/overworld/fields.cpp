#include "overworld/fields.hpp"

namespace gk::overworld {
namespace {

constexpr int wavelengths_to_a_swing = 5;

/// What a cell becomes: the value that wraps three of its sides, if the fourth is its own or it is wholly enclosed.
uint8_t without_spike(const Grid& grid, Point p) {
    const auto at = [&](int direction) { return grid[p + neighbors8[direction & 7]]; };
    for (int stem = 0; stem < 8; stem += 2) {
        const uint8_t other = at(stem + 4);
        bool wraps = other != grid[p];
        for (int turn = 2; turn <= 6 && wraps; ++turn) wraps = at(stem + turn) == other;
        const bool encloses = at(stem) == other && at(stem + 1) == other;
        if (wraps && (at(stem) == grid[p] || encloses)) return other;
    }
    return grid[p];
}

}  // namespace

Point Meander::operator()(Point place) const {
    Point shift;
    for (int wavelength = shortest; wavelength <= longest; wavelength *= 3) {
        const auto along = [&](int axis) {
            return fixed_mul(swell(seed.derive(2 * wavelength + axis), place, wavelength * subcell),
                             wavelength * subcell / wavelengths_to_a_swing);
        };
        shift = shift + Point{along(0), along(1)};
    }
    return shift;
}

int Meander::reach() const {
    int sum = 0;
    for (int wavelength = shortest; wavelength <= longest; wavelength *= 3) sum += wavelength;
    return ceil_div(sum, wavelengths_to_a_swing);
}

Plane<int> distances_from(const Grid& sources, Metric metric) {
    constexpr int far = 1 << 20;
    Plane<int> padded(sources.bounds().grown(1).size(), far);
    for_each_point(sources.bounds(), [&](Point p) { padded[p + Point{1, 1}] = sources[p] != 0 ? 0 : far; });
    const int width = sources.width();
    for (const int way : {1, -1})
        for (int row = 0; row < sources.height(); ++row) {
            const int y = way > 0 ? row + 1 : sources.height() - row;
            const std::span<int> here = padded.row(y);
            const std::span<const int> before = padded.row(y - way);
            for (int x = 1; x <= width; ++x)
                here[x] = std::min(
                    {here[x], before[x] + metric.straight, std::min(before[x - 1], before[x + 1]) + metric.diagonal});
            for (int i = 0, x = way > 0 ? 1 : width; i < width; ++i, x += way)
                here[x] = std::min(here[x], here[x - way] + metric.straight);
        }
    return padded.crop(padded.bounds().grown(-1));
}

Grid despiked(Grid grid) {
    std::vector<std::pair<Point, uint8_t>> changes;
    for (int pass = 0; pass < despike_reach; ++pass) {
        for (int y = 1; y < grid.height() - 1; ++y) {
            const uint8_t* const first = grid.row(y).data();
            const uint8_t* const last = first + grid.width() - 1;
            // A spike differs from a cell beside it, so only the ends of runs are looked at.
            for (const uint8_t* end = first; (end = std::mismatch(end, last, end + 1).first) != last; ++end)
                for (const auto x : {end - first, end - first + 1})
                    if (const Point p{static_cast<int>(x), y}; p.x > 0 && p.x < grid.width() - 1)
                        changes.emplace_back(p, without_spike(grid, p));
        }
        for (const auto& [p, value] : std::exchange(changes, {})) grid[p] = value;
    }
    return grid;
}

int spread_out(std::vector<std::pair<int, Point>> candidates, int count, int least_gap,
               const std::function<bool(Point)>& take) {
    std::ranges::stable_sort(candidates, std::greater(), &std::pair<int, Point>::first);
    Size extent;
    for (const auto& [score, p] : candidates)
        extent = {std::max(extent.width, p.x + 1), std::max(extent.height, p.y + 1)};
    std::vector<Point> taken;
    Grid offered(extent);
    for (int gap = std::max(least_gap, isqrt(std::ssize(candidates)) / 2); std::ssize(taken) < count;
         gap = std::max(least_gap, gap * 3 / 4)) {
        Grid crowded(extent);
        for (const Point p : taken) crowded.fill(square_round(p, gap - 1), 1);
        for (const auto& [score, p] : candidates) {
            if (std::ssize(taken) == count) break;
            if (crowded[p] != 0 || std::exchange(offered[p], uint8_t{1}) != 0 || !take(p)) continue;
            taken.push_back(p);
            crowded.fill(square_round(p, gap - 1), 1);
        }
        if (gap == least_gap) break;
    }
    return static_cast<int>(taken.size());
}

}  // namespace gk::overworld
