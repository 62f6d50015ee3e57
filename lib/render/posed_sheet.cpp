#include "render/posed_sheet.hpp"

#include "base/limits.hpp"
#include "render/tile_pose.hpp"

namespace gk {

PosedSheet posed_sheet(const Map& map, const std::set<Gid>& tiles, SlotShape shape) {
    const auto box_of = [&](Gid tile) {
        const TilePose pose(map, tile);
        return rect_at(nearest(pose.middle - spot_of(pose.picture_size()) * 0.5), pose.picture_size());
    };
    Rect room;
    for (const Gid tile : tiles) room = unite(room, box_of(tile));
    const int side = std::max(room.width, room.height);
    if (shape == SlotShape::square) room = {room.x, room.bottom() - side, side, side};

    const Tileset& source = *map.find(*tiles.begin()).tileset;
    Tileset tileset{source.name + " redrawn", room.size()};
    tileset.offset = {room.x, room.bottom()};
    const auto count = static_cast<int>(tiles.size());
    const int columns = std::clamp(isqrt(int64_t{count} * room.height / room.width), 1, count);
    Image image(limit::whole_image.check(source.where.part("its redrawn tiles"), int64_t{columns} * room.width,
                                         int64_t{ceil_div(count, columns)} * room.height));
    PosedSheet sheet;
    for (const Gid tile : tiles) {
        const auto id = static_cast<int>(sheet.numbers.size());
        const TilePose pose(map, tile);
        const Point slot{id % columns * room.width, id / columns * room.height};
        image.paste(pose.picture(pose.source.id), slot + box_of(tile).origin() - room.origin());
        const TileInfo& info = source.info(pose.source.id);
        if (!info.kind.empty() || !info.properties.empty())
            tileset.tiles[id] = {.kind = info.kind, .properties = info.properties};
        sheet.numbers[tile] = id + 1;
    }
    tileset.sheet = std::make_shared<const Picture>(std::move(image));
    sheet.tileset = std::make_shared<const Tileset>(std::move(tileset));
    return sheet;
}

}  // namespace gk
