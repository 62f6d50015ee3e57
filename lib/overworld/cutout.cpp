#include "overworld/cutout.hpp"

#include "base/math.hpp"
#include "image/bounds.hpp"

namespace gk::overworld {
namespace {

Rect bounds_of_shapes(const Cutout& cutout) {
    Rect box;
    if (cutout.tileset)
        for (const std::vector<Spot>& shape : shapes_of(cutout.tileset->info(cutout.tile)))
            box = unite(box, bounds_of(shape));
    return intersect(box, cutout.image.bounds());
}

/// A crown is wider than what it stands on, and much taller. Half a cell is left over to stray in.
Rect likely_foot(const Image& image, Size tile) {
    const Rect seen = visible_bounds(image);
    const auto length = [](int wanted, int most, int side) {
        return std::max(1, std::min(most, std::max(1, round_div(wanted, side)) * side - side / 2));
    };
    const int width = length(seen.width * 4 / 5, seen.width * 3 / 4, tile.width);
    const int height = length(seen.height * 3 / 10, seen.height / 2, tile.height);
    return {seen.x + (seen.width - width) / 2, seen.bottom() - height, width, height};
}

}  // namespace

void stand_as_prop(Cutout& cutout, Size tile) {
    const Rect own = bounds_of_shapes(cutout);
    const Rect foot = cutout.foot = own.empty() ? likely_foot(cutout.image, tile) : own;
    // The picture's bottom edge is the object's place, so that lies on the footprint too.
    const int depth = cutout.image.height() - foot.y;
    cutout.footprint = {ceil_div(foot.width, tile.width), ceil_div(depth, tile.height)};
    const Point room{cutout.footprint.width * tile.width - foot.width, cutout.footprint.height * tile.height - depth};
    cutout.offset = Point{room.x / 2, room.y / 2} - foot.origin();
    cutout.slack = {std::min(room.x / 2, INT8_MAX), std::min(room.y / 2, INT8_MAX)};
}

void stand_as_house(Cutout& cutout, Size tile) {
    const Size picture = cutout.image.size();
    const Size cells = cells_touched(whole(picture), tile).size();
    cutout.footprint = {cells.width, std::max(1, cells.height * 2 / 3)};
    cutout.offset = {(cells.width * tile.width - picture.width) / 2,
                     cutout.footprint.height * tile.height - picture.height};
    const int top = std::max(-cutout.offset.y, picture.height / 4);
    cutout.foot = {0, top, picture.width, picture.height - top};
    cutout.door = (cells.width - 1) / 2;
}

}  // namespace gk::overworld
