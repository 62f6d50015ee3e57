// What an overworld's parts are planned with: noise, distances, and grids that lie somewhere in the world.
#pragma once

#include "base/noise.hpp"
#include "level/cells.hpp"

namespace gk::overworld {

/// The bits of a cell.
namespace cell {
/// From 1, with 0 for the sea. Until biomes are chosen, all land is 1.
inline constexpr uint8_t biome = 0x0f;
inline constexpr uint8_t river = 0x10;
inline constexpr uint8_t road = 0x20;
inline constexpr uint8_t plateau = 0x40;
/// Something stands on it, or it is the edge of a cliff.
inline constexpr uint8_t solid = 0x80;

constexpr bool is_land(uint8_t bits) {
    return (bits & biome) != 0;
}
constexpr bool is_dry(uint8_t bits) {
    return is_land(bits) && (bits & river) == 0;
}
/// Dry, level ground with nothing on it but perhaps a road.
constexpr bool is_free(uint8_t bits) {
    return is_dry(bits) && (bits & (plateau | solid)) == 0;
}
constexpr bool is_closed(uint8_t bits) {
    return (bits & road) == 0 && (!is_dry(bits) || (bits & solid) != 0);
}
}  // namespace cell

constexpr Rect square_round(Point middle, int radius) {
    return rect_at(middle, {1, 1}).grown(radius);
}
constexpr bool overlap(Rect a, Rect b) {
    return !intersect(a, b).empty();
}

/// A part of the world's cells, addressed as the world is.
struct Patch {
    Rect area;
    Grid cells;

    explicit Patch(Rect area) : area(area), cells(area.size()) {}
    Patch(Rect area, Grid cells) : area(area), cells(std::move(cells)) {}

    uint8_t& operator[](Point p) { return cells[p - area.origin()]; }
    uint8_t operator[](Point p) const { return cells[p - area.origin()]; }

    Patch crop(Rect part) const { return {part, cells.crop(part.moved(Point{} - area.origin()))}; }
    void mark(Rect part, uint8_t bits) {
        for_each_point(intersect(part, area), [&](Point p) { (*this)[p] |= bits; });
    }
    /// Whether it has all of `part`, and `test(uint8_t)` holds there.
    template <class Test>
    bool all(Rect part, Test test) const {
        if (intersect(part, area) != part) return false;
        for (int y = part.y; y < part.bottom(); ++y)
            for (int x = part.x; x < part.right(); ++x)
                if (!test((*this)[{x, y}])) return false;
        return true;
    }
    bool lacks(Rect part, uint8_t bits) const {
        return all(part, [bits](uint8_t one) { return (one & bits) == 0; });
    }
};

/// Smooth noise from -1 to 1 in fixed point, whose swells are about `wavelength` apart.
inline int swell(Seed seed, Point p, int wavelength) {
    return interpolate(scale(p.x, fixed_one, wavelength), scale(p.y, fixed_one, wavelength),
                       [&](Point q) { return signed_noise(seed, q); });
}

/// `at(int)` for each whole number below `count`.
template <class At>
std::vector<int> tabulated(int64_t count, At at) {
    std::vector<int> all(count);
    for (int i = 0; i < count; ++i) all[i] = at(i);
    return all;
}

/// What `interpolate` gives where each of `columns` crosses each of `rows`, with far less work.
template <class At>
Plane<int> interpolate_all(const std::vector<int>& columns, const std::vector<int>& rows, At at) {
    const auto along = [&](int y) {
        return tabulated(std::ssize(columns), [&](int i) {
            const int x = columns[i] >> 16;
            return lerp(at({x, y}), at({x + 1, y}), smoothstep(columns[i] & (fixed_one - 1)));
        });
    };
    Plane<int> all({static_cast<int>(columns.size()), static_cast<int>(rows.size())});
    std::vector<int> above;
    std::vector<int> below;
    for (int i = 0; i < all.height(); ++i) {
        const int y = rows[i] >> 16;
        const int last = i > 0 ? rows[i - 1] >> 16 : y - 2;
        if (y != last) {
            above = y == last + 1 ? std::move(below) : along(y);
            below = along(y + 1);
        }
        const int down = smoothstep(rows[i] & (fixed_one - 1));
        std::ranges::transform(above, below, all.row(i).begin(), [down](int a, int b) { return lerp(a, b, down); });
    }
    return all;
}

/// Places between cells count this many steps to a cell.
inline constexpr int subcell = 16;

constexpr Point middle_of(Point cell) {
    return cell * subcell + Point{subcell / 2, subcell / 2};
}
constexpr Point cell_at(Point place) {
    return {floor_div(place.x, subcell), floor_div(place.y, subcell)};
}
constexpr Point part_way(Point from, Point to, int step, int steps) {
    return from + Point{scale(to.x - from.x, step, steps), scale(to.y - from.y, step, steps)};
}

/// Bends the plane smoothly, so that straight lines wind and lines that met still do.
struct Meander {
    Seed seed;
    /// In cells: the wavelengths of the tightest bends and the widest.
    int shortest;
    int longest;

    /// How far a place moves.
    Point operator()(Point place) const;
    /// The most cells that any does.
    int reach() const;
};

/// What a step costs, straight and diagonally.
struct Metric {
    int straight;
    int diagonal;
};
inline constexpr Metric chessboard{1, 1};
/// Close to twice the true distance.
inline constexpr Metric chamfer{2, 3};

/// From each cell to the nearest that is not 0.
Plane<int> distances_from(const Grid& sources, Metric metric);

/// How far `despiked` looks.
inline constexpr int despike_reach = 3;
/// With one-cell spikes cut off and notches filled. Nothing is joined or split. Cells near the border may be missed.
Grid despiked(Grid grid);

inline constexpr int roughen_rounds = 4;
inline constexpr int edge_reach = roughen_rounds + despike_reach;
/// Moves each edge between two values in or out by a cell here and there, so that no stretch is straight, and despikes
/// it. Where there are two values, nothing is joined or split. The result is `edge_reach` smaller all round.
Grid with_drawn_edges(Patch patch, Size world, Seed seed);

/// Offers the best of `candidates` to `take(Point)` until it has taken `count`, first far apart and then ever closer,
/// down to `least_gap`. A smaller count gives the first of a larger one's. Returns how many were taken.
int spread_out(std::vector<std::pair<int, Point>> candidates, int count, int least_gap,
               const std::function<bool(Point)>& take);

}  // namespace gk::overworld
