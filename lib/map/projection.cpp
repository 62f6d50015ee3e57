#include "map/projection.hpp"

#include <limits>

namespace gk {
namespace {

int times(int64_t count, int pixels, int divisor = 1) {
    return static_cast<int>(std::clamp<int64_t>(floor_div<int64_t>(count * pixels, divisor), -(1 << 29), 1 << 29));
}

}  // namespace

Projection::Projection(const Lattice& lattice, Size tile, Rect cells, int rows)
    : lattice_(lattice), tile_(tile), step_{tile.width, tile.height}, first_(cells.origin()) {
    if (lattice.orientation != Orientation::hexagonal) lattice_.side = 0;
    if (lattice.is_staggered()) {
        tile_ = {std::max(2, tile.width & ~1), std::max(2, tile.height & ~1)};
        const int along = lattice.shifts_columns ? tile_.width : tile_.height;
        const int pitch = std::max(1, (along - lattice_.side) / 2 + lattice_.side);
        step_ = lattice.shifts_columns ? Point{pitch, tile_.height} : Point{tile_.width, pitch};
        shift_ = lattice.shifts_columns ? Point{0, tile_.height / 2} : Point{tile_.width / 2, 0};
    }
    start_ = Point{} - bounds_of(whole(cells.size())).origin();
    zero_ = start_ - Point{times(first_.x, step_.x), times(first_.y, step_.y)};
    if (lattice.orientation == Orientation::isometric)
        zero_ = start_ - Point{times(first_.x - first_.y - 1, tile.width, 2) + times(rows, tile.width, 2),
                               times(first_.x + first_.y, tile.height, 2)};
}

bool Projection::is_shifted(Point cell) const {
    const Point own = cell + first_;
    return (((lattice_.shifts_columns ? own.x : own.y) & 1) == 0) == lattice_.shifts_even;
}

Rect Projection::box_of(Point cell) const {
    if (lattice_.orientation == Orientation::isometric)
        return rect_at(
            start_ + Point{times(cell.x - cell.y, tile_.width, 2), -times(-cell.x - cell.y, tile_.height, 2)}, tile_);
    return rect_at(
        start_ + Point{times(cell.x, step_.x), times(cell.y, step_.y)} + (is_shifted(cell) ? shift_ : Point{}), tile_);
}

Rect Projection::bounds_of(Rect cells) const {
    if (lattice_.orientation == Orientation::isometric) {
        const int sides = cells.width + cells.height;
        return {box_of({cells.x, cells.bottom() - 1}).x, box_of(cells.origin()).y, times(sides, tile_.width, 2),
                times(sides, tile_.height, 2)};
    }
    Rect bounds = rect_at(box_of(cells.origin()).origin(), {times(cells.width, step_.x), times(cells.height, step_.y)});
    if (!lattice_.is_staggered()) return bounds;
    const bool columns = lattice_.shifts_columns;
    (columns ? bounds.width : bounds.height) += (columns ? step_.x : step_.y) - lattice_.side;
    if ((columns ? cells.width : cells.height) == 1) return bounds;
    return unite(bounds, bounds.moved(shift_ * (is_shifted(cells.origin()) ? -1 : 1)));
}

std::vector<Spot> Projection::outline_of(Point cell) const {
    const auto [width, height] = spot_of(tile_);
    const Size flat = lattice_.shifts_columns ? Size{lattice_.side, 0} : Size{0, lattice_.side};
    // Every cell is an octagon, with some sides of no length.
    const auto [top, flank] = spot_of(is_orthogonal() ? tile_ : flat);
    const Spot cut{(width - top) / 2, (height - flank) / 2};
    std::vector<Spot> corners{
        {cut.x, 0},      {width - cut.x, 0},  {width, cut.y}, {width, height - cut.y}, {width - cut.x, height},
        {cut.x, height}, {0, height - cut.y}, {0, cut.y}};
    corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
    for (Spot& corner : corners) corner = corner + spot_of(box_of(cell).origin());
    return corners;
}

Spot Projection::pixel_of(Spot place) const {
    if (lattice_.orientation != Orientation::isometric) return place + spot_of(zero_);
    // In the order that Tiled works it out, which decides where a half goes.
    const Spot cell{place.x / tile_.height, place.y / tile_.height};
    const Spot top = spot_of(start_) + Spot{(1.0 - first_.x + first_.y) * tile_.width / 2,
                                            (0.0 - first_.x - first_.y) * tile_.height / 2};
    return top + Spot{(cell.x - cell.y) * tile_.width / 2, (cell.x + cell.y) * tile_.height / 2};
}

Point Projection::cell_at(Spot pixel) const {
    const Spot from_start = pixel - spot_of(start_);
    const Spot steps{from_start.x / step_.x, from_start.y / step_.y};
    if (lattice_.orientation == Orientation::isometric)
        return {round_down(steps.y + steps.x - 0.5), round_down(steps.y - steps.x + 0.5)};
    const Point about{round_down(steps.x), round_down(steps.y)};
    if (!lattice_.is_staggered()) return about;
    // The cell that must grow least to reach the pixel.
    const bool columns = lattice_.shifts_columns;
    const double side = static_cast<double>(lattice_.side) / (columns ? tile_.width : tile_.height);
    Point best;
    double least = std::numeric_limits<double>::max();
    for_each_point(rect_at(about - Point{1, 1}, {2, 2}), [&](Point cell) {
        const Spot off = pixel - spot_of(box_of(cell).origin()) - spot_of(tile_) * 0.5;
        const Spot part{std::abs(off.x) / tile_.width, std::abs(off.y) / tile_.height};
        const double across = columns ? part.y : part.x;
        const double growth = std::max(across, (columns ? part.x : part.y) + across * (1 - side));
        if (growth < least) {
            least = growth;
            best = cell;
        }
    });
    return best;
}

Rect Projection::halves_near(Rect pixels) const {
    const Point corner = pixels.origin() - start_;
    return Rect{times(corner.x, 2, tile_.width), times(corner.y, 2, tile_.height), times(pixels.width, 2, tile_.width),
                times(pixels.height, 2, tile_.height)}
        .grown(2);
}

Rect Projection::cells_near(Rect pixels) const {
    if (lattice_.orientation == Orientation::isometric) {
        const Rect halves = halves_near(pixels);
        const int side = halves.width / 2 + halves.height / 2 + 2;
        return {halves.x / 2 + halves.y / 2 - 1, halves.y / 2 - halves.right() / 2 - 1, side + 1, side + 1};
    }
    const Point corner = pixels.origin() - start_;
    return {floor_div(corner.x, step_.x) - 1, floor_div(corner.y, step_.y) - 1, pixels.width / step_.x + 3,
            pixels.height / step_.y + 3};
}

}  // namespace gk
