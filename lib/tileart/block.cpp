#include "tileart/block.hpp"

#include "base/math.hpp"
#include "image/resample.hpp"

namespace gk {
namespace {

/// The tile of a 3x3 box that has this quarter in that corner.
Point place_in_box(Quarter quarter, bool right, bool bottom) {
    const bool at_side = quarter == Quarter::outer_corner || quarter == Quarter::vertical;
    const bool at_end = quarter == Quarter::outer_corner || quarter == Quarter::horizontal;
    const Point corner{right ? 2 : 0, bottom ? 2 : 0};
    return {at_side ? corner.x : 1, at_end ? corner.y : 1};
}

Point place_in_block(BlockLayout layout, Quarter quarter, bool right, bool bottom) {
    const Point box = place_in_box(quarter, right, bottom);
    const bool inner = quarter == Quarter::inner_corner;
    switch (layout) {
    case BlockLayout::minitiles: return {static_cast<int>(quarter), 0};
    // Its box is 2x2, and the middle tile of that is made of the quarters that meet there.
    case BlockLayout::rpgmaker:
        return inner ? Point{1, 0} : Point{(box.x + (right ? 0 : 1)) / 2, 1 + (box.y + (bottom ? 0 : 1)) / 2};
    // The four inner corners lie round a hole.
    case BlockLayout::box: return inner ? Point{right ? 0 : 1, bottom ? 0 : 1} : box + Point{2, 0};
    case BlockLayout::box3x3: break;
    }
    return box;
}

}  // namespace

Size tiles_in(BlockLayout layout) {
    constexpr std::array<Size, 4> sizes{{{2, 3}, {5, 1}, {5, 3}, {3, 3}}};
    return sizes[static_cast<int>(layout)];
}

Image Block::tile(Mask mask) const {
    return make_plane({size_, size_}, [&](Point p) {
        const Quarter quarter = quarter_of(mask, corner_at(p.x >= size_ / 2, p.y >= size_ / 2));
        return quarter == Quarter::inner_corner && layout_ == BlockLayout::box3x3 ? bent_inward(p) : drawn(quarter, p);
    });
}

Image Block::lower_tile() const {
    Image blank({size_, size_});
    if (layout_ != BlockLayout::box) return blank;
    // Artists put it in the spare place beside the box, but may put anything else there too.
    const Image spare = image_.crop({size_, 2 * size_, size_, size_});
    const Color color = average_color(spare, spare.bounds());
    const Color outside = drawn(Quarter::outer_corner, {0, 0});
    const Color inside = average_color(tile(Mask::all), spare.bounds());
    const bool fits =
        outside.a == 255 && color.a == 255 && distance_squared(color, outside) < distance_squared(color, inside);
    return fits ? spare : blank;
}

Color Block::drawn(Quarter quarter, Point p) const {
    return image_[place_in_block(layout_, quarter, p.x >= size_ / 2, p.y >= size_ / 2) * size_ + p];
}

/// An inner corner made of the two straight edges that run into it, each bent halfway round.
Color Block::bent_inward(Point p) const {
    const auto mirrored = [&](Point in) {
        return Point{p.x >= size_ / 2 ? size_ - 1 - in.x : in.x, p.y >= size_ / 2 ? size_ - 1 - in.y : in.y};
    };
    const Point in = mirrored(p);
    const int radius = ihypot(int64_t{2} * in.x, int64_t{2} * in.y) / 2;
    if (radius >= size_ / 2) return drawn(Quarter::filled, p);
    const Point source = mirrored(in.y >= in.x ? Point{in.x, radius} : Point{radius, in.y});
    const Color edge = drawn(in.y >= in.x ? Quarter::horizontal : Quarter::vertical, source);
    // Past the edge's own marks, the texture keeps its place.
    return edge == drawn(Quarter::filled, source) ? drawn(Quarter::filled, p) : edge;
}

}  // namespace gk
