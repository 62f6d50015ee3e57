#include "level/flood.hpp"

namespace gk {
namespace {

/// Spreads over unreached open cells, marking each with `mark(steps)`. Returns how many it marked.
template <class Mark>
int flood(const Grid& open, Plane<int>& marks, std::vector<Point> front, Mark mark) {
    int count = 0;
    for (const Point p : front) marks[p] = mark(0);
    std::vector<Point> next;
    for (int steps = 1; !front.empty(); ++steps) {
        count += static_cast<int>(front.size());
        next.clear();
        for (const Point from : front)
            for (const Point step : neighbors4)
                if (const Point p = from + step; open.value_or(p, 0) != 0 && marks[p] == unreached) {
                    marks[p] = mark(steps);
                    next.push_back(p);
                }
        front.swap(next);
    }
    return count;
}

}  // namespace

Plane<int> walking_distances(const Grid& open, std::vector<Point> starts) {
    Plane<int> distances(open.size(), unreached);
    flood(open, distances, std::move(starts), [](int steps) { return steps; });
    return distances;
}

Areas find_areas(const Grid& open) {
    Areas areas{Plane<int>(open.size(), unreached), {}, {}};
    for_each_point(open.bounds(), [&](Point p) {
        if (open[p] == 0 || areas.index[p] != unreached) return;
        const auto index = static_cast<int>(areas.sizes.size());
        areas.sizes.push_back(flood(open, areas.index, {p}, [index](int /*steps*/) { return index; }));
        areas.firsts.push_back(p);
    });
    return areas;
}

std::vector<Point> find_cells(const Grid& grid, uint8_t code) {
    std::vector<Point> found;
    for_each_point(grid.bounds(), [&](Point p) {
        if (grid[p] == code) found.push_back(p);
    });
    return found;
}

std::optional<Point> nearest_open(const Grid& open, Point target) {
    std::optional<Point> nearest;
    for_each_point(open.bounds(), [&](Point p) {
        if (open[p] != 0 && (!nearest || length_squared(p - target) < length_squared(*nearest - target))) nearest = p;
    });
    return nearest;
}

}  // namespace gk
