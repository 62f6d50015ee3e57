#pragma once

#include "level/level.hpp"

namespace gk {

inline constexpr int unreached = -1;

/// Steps from the nearest of `starts` to each cell, moving north, east, south and west over cells that are not 0.
Plane<int> walking_distances(const Grid& open, std::vector<Point> starts);

/// The four-connected areas of cells that are not 0.
struct Areas {
    /// The index of each cell's area, or `unreached`.
    Plane<int> index;
    std::vector<int> sizes;
    /// The first cell of each in reading order.
    std::vector<Point> firsts;

    int largest() const { return static_cast<int>(std::ranges::max_element(sizes) - sizes.begin()); }
};

Areas find_areas(const Grid& open);

/// 1 where `test(code)` holds, else 0.
template <class Test>
Grid where_cells(const Grid& grid, Test test) {
    return make_plane(grid.size(), [&](Point p) -> uint8_t { return test(grid[p]) ? 1 : 0; });
}

/// In reading order.
std::vector<Point> find_cells(const Grid& grid, uint8_t code);

/// The open cell nearest to `target`, if there is any.
std::optional<Point> nearest_open(const Grid& open, Point target);

}  // namespace gk
