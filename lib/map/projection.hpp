#pragma once

#include <string_view>
#include <vector>

#include "base/math.hpp"
#include "base/spot.hpp"

namespace gk {

enum class Orientation : uint8_t { orthogonal, isometric, staggered, hexagonal, oblique };
inline constexpr std::array<std::string_view, 5> orientation_names{"orthogonal", "isometric", "staggered", "hexagonal",
                                                                   "oblique"};

/// How a map's cells lie beside each other.
struct Lattice {
    Orientation orientation = Orientation::orthogonal;
    /// Which way orthogonal cells are drawn, which shows where tiles overlap.
    Point order{1, 1};
    /// Of a staggered or hexagonal map: whether columns or rows are shifted, and the even or the odd ones.
    bool shifts_columns = false;
    bool shifts_even = false;
    /// The length of a hexagon's straight sides.
    int side = 0;

    bool is_staggered() const { return orientation == Orientation::staggered || orientation == Orientation::hexagonal; }
};

/// Between a map's cells and the pixels of its picture, whose corner is that of the box round all the cells.
class Projection {
public:
    /// `cells` are numbered as in the map's file, and `rows` is the height that the file declares.
    Projection(const Lattice& lattice, Size tile, Rect cells, int rows);

    bool is_orthogonal() const { return lattice_.orientation == Orientation::orthogonal; }
    /// Where the file's own pixel 0,0 lies.
    Point zero() const { return zero_; }
    /// A tile stands on the bottom left corner of its cell's box.
    Rect box_of(Point cell) const;
    Rect bounds_of(Rect cells) const;
    std::vector<Spot> outline_of(Point cell) const;
    /// For a place as an object gives it.
    Spot pixel_of(Spot place) const;
    Point cell_at(Spot pixel) const;
    /// No fewer than all the cells whose boxes touch `pixels`.
    Rect cells_near(Rect pixels) const;

    /// Calls `visit(Point)`, in drawing order, for those of `cells` whose boxes may touch `pixels`.
    template <class Visit>
    void for_each_cell(Rect cells, Rect pixels, Visit visit) const {
        cells = intersect(cells, cells_near(pixels));
        if (cells.empty()) return;
        if (lattice_.orientation == Orientation::isometric) {
            const Rect halves = halves_near(pixels);
            const int last = std::min(halves.bottom(), cells.right() + cells.bottom());
            for (int sum = std::max(halves.y, cells.x + cells.y); sum < last; ++sum) {
                const int end = std::min({cells.right(), sum - cells.y + 1, floor_div(sum + halves.right(), 2) + 1});
                for (int x = std::max({cells.x, sum - cells.bottom() + 1, floor_div(sum + halves.x, 2)}); x < end; ++x)
                    visit(Point{x, sum - x});
            }
            return;
        }
        const Point order = is_orthogonal() ? lattice_.order : Point{1, 1};
        const int stride = lattice_.is_staggered() && lattice_.shifts_columns ? 2 : 1;
        for (int row = 0; row < cells.height; ++row)
            for (int pass = 0; pass < stride; ++pass)
                for (int column = stride == 2 && is_shifted(cells.origin()) ? 1 - pass : pass; column < cells.width;
                     column += stride)
                    visit(Point{order.x > 0 ? cells.x + column : cells.right() - 1 - column,
                                order.y > 0 ? cells.y + row : cells.bottom() - 1 - row});
    }

private:
    bool is_shifted(Point cell) const;
    /// On an isometric map: the range of x - y and of x + y.
    Rect halves_near(Rect pixels) const;

    Lattice lattice_;
    Size tile_;
    /// From one cell to the next, and how far a shifted one is moved.
    Point step_;
    Point shift_;
    Point first_;
    /// The corner of cell 0,0's box, were it not shifted.
    Point start_;
    Point zero_;
};

}  // namespace gk
