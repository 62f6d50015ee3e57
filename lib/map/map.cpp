#include "map/map.hpp"

#include <cmath>

#include "base/math.hpp"

namespace gk {

TileRef Map::find(Gid tile) const {
    const auto number = static_cast<int>(tile & gid::number);
    const auto after = std::ranges::upper_bound(tilesets, number, {}, &MapTileset::first_gid);
    if (after == tilesets.begin()) return {};
    const MapTileset& owner = *std::prev(after);
    const int id = number - owner.first_gid;
    return owner.tileset.has_tile(id) ? TileRef{&owner.tileset, id} : TileRef{};
}

Rect Map::bounds_of(const MapObject& object) const {
    const auto nearest = [](double value) { return static_cast<int>(std::floor(value + 0.5)); };
    const Tileset* tileset = find(object.tile).tileset;
    const Point anchor = tileset != nullptr ? tileset->anchor : Point{};
    const Point corner{nearest(object.x - object.width * anchor.x / 2),
                       nearest(object.y - object.height * anchor.y / 2)};
    Rect bounds = rect_at(corner, {nearest(object.width), nearest(object.height)});
    for (const Point p : object.points) bounds = unite(bounds, rect_at(corner + p, {1, 1}));
    return bounds;
}

Rect Map::cells_of(const MapObject& object, const Layer& layer) const {
    const Rect pixels = bounds_of(object);
    const auto cell_at = [&](int x, int y) {
        return Point{floor_div(x + layer.offset.x, tile_size.width), floor_div(y + layer.offset.y, tile_size.height)};
    };
    const Point first = cell_at(pixels.x, pixels.y);
    const Point last = cell_at(std::max(pixels.x, pixels.right() - 1), std::max(pixels.y, pixels.bottom() - 1));
    return intersect(whole(size), {first.x, first.y, last.x - first.x + 1, last.y - first.y + 1});
}

}  // namespace gk
