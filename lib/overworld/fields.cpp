#include "overworld/fields.hpp"

#include "world/enlarge.hpp"

namespace gk::overworld {
namespace {

constexpr int wavelengths_to_a_swing = 4;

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

/// Those within the border that differ from a cell at their side.
std::vector<Point> edge_cells(const Grid& grid) {
    std::vector<Point> found;
    const int count = grid.width() - 2;
    Bytes differences(std::max(0, count));
    for (int y = 1; y < grid.height() - 1; ++y) {
        const uint8_t* const row = &grid[{1, y}];
        const uint8_t* const above = &grid[{1, y - 1}];
        const uint8_t* const below = &grid[{1, y + 1}];
        uint8_t* const differs = differences.data();
        for (int x = 0; x < count; ++x)
            differs[x] =
                ((row[x] ^ row[x - 1]) | (row[x] ^ row[x + 1]) | (row[x] ^ above[x]) | (row[x] ^ below[x])) != 0 ? 1
                                                                                                                 : 0;
        const std::string_view marks = text_of(differences);
        for (size_t x = marks.find('\1'); x != std::string_view::npos; x = marks.find('\1', x + 1))
            found.push_back({static_cast<int>(x) + 1, y});
    }
    return found;
}

void roughen(Patch& patch, Size world, Seed seed) {
    constexpr int wavelength = 3;
    Grid& grid = patch.cells;
    std::array<std::vector<std::pair<Point, uint8_t>>, roughen_rounds> rounds;
    for (const Point p : edge_cells(grid)) {
        const Point cell = p + patch.area.origin();
        if (!whole(world).grown(-1).contains(cell)) continue;
        const uint8_t other =
            grid[p + *std::ranges::find_if(neighbors4, [&](Point step) { return grid[p + step] != grid[p]; })];
        if (swell(seed, cell, wavelength) * (other > grid[p] ? 1 : -1) > fixed_one / 6)
            rounds[cell.x % 2 + cell.y % 2 * 2].emplace_back(p, other);
    }
    // No two neighbors move in the same round.
    Grid higher({3, 3});
    for (const auto& round : rounds)
        for (const std::pair<Point, uint8_t>& move : round) {
            const uint8_t high = std::max(grid[move.first], move.second);
            for_each_point(higher.bounds(), [&](Point q) {
                higher[q] = grid[move.first + q - Point{1, 1}] == high ? 1 : 0;
            });
            if (may_cross(higher, {1, 1}, 0)) grid[move.first] = move.second;
        }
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
    std::vector<Point> edges = edge_cells(grid);
    for (int pass = 0; pass < despike_reach; ++pass) {
        std::vector<std::pair<Point, uint8_t>> changes;
        for (const Point p : std::exchange(edges, {}))
            if (const uint8_t value = without_spike(grid, p); value != grid[p]) changes.emplace_back(p, value);
        for (const auto& [p, value] : changes) {
            if (std::exchange(grid[p], value) == value) continue;
            for_each_point(intersect(square_round(p, 1), grid.bounds().grown(-1)),
                           [&](Point q) { edges.push_back(q); });
        }
    }
    return grid;
}

Grid with_drawn_edges(Patch patch, Size world, Seed seed) {
    roughen(patch, world, seed);
    patch.cells = despiked(std::move(patch.cells));
    return patch.crop(patch.area.grown(-edge_reach)).cells;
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
