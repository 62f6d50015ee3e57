#include "render/tile_pose.hpp"

#include "render/sampler.hpp"

namespace gk {

TilePose::TilePose(const Map& map, Gid tile) : source(map.find(tile)), flips(tile & ~gid::number & ~gid::turn_120) {
    if (map.lattice.orientation == Orientation::hexagonal) {
        degrees = ((tile & gid::transpose) != 0 ? 60 : 0) + ((tile & gid::turn_120) != 0 ? 120 : 0);
        flips &= ~gid::transpose;
    }
    const Tileset& tileset = *source.tileset;
    const Size room = tileset.fit_to_grid ? map.tile_size : flipped_size();
    Box box = rect_at(tileset.offset - Point{0, room.height}, room);
    if (tileset.keeps_proportions) box = box.fitting(flipped_size());
    const Box pixels = bounds_of(std::array{box.corner, box.corner + box.extent});
    size = {nearest(pixels.extent.x), nearest(pixels.extent.y)};
    middle = pixels.corner + pixels.extent * 0.5;
}

Size TilePose::flipped_size() const {
    const Size own = source.tileset->area_of(source.id).size();
    return (flips & gid::transpose) != 0 ? Size{own.height, own.width} : own;
}

Spot TilePose::operator()(Spot own) const {
    Spot point = own - spot_of(source.tileset->area_of(source.id).size()) * 0.5;
    if ((flips & gid::transpose) != 0) std::swap(point.x, point.y);
    if ((flips & gid::flip_across) != 0) point.x = -point.x;
    if ((flips & gid::flip_down) != 0) point.y = -point.y;
    return Turn(degrees)({point.x * size.width / flipped_size().width, point.y * size.height / flipped_size().height});
}

Size TilePose::picture_size() const {
    const auto grown = [&](int side) { return side + (ihypot(size.width, size.height) - side + 2) / 2 * 2; };
    return degrees == 0 ? Size{std::max(1, size.width), std::max(1, size.height)}
                        : Size{grown(size.width), grown(size.height)};
}

Image TilePose::picture(int frame) const {
    Image image(picture_size());
    const Spot center = spot_of(image.size()) * 0.5;
    draw_sampled(image, source.tileset->pixels_of(frame), source.tileset->area_of(frame),
                 {.target = {center - spot_of(size) * 0.5, spot_of(size)},
                  .flips = flips,
                  .degrees = static_cast<double>(degrees),
                  .pivot = center});
    return image;
}

}  // namespace gk
