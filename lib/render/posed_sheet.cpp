#include "render/posed_sheet.hpp"

#include "base/limits.hpp"
#include "map/footprint.hpp"
#include "render/tile_pose.hpp"

namespace gk {
namespace {

Rect picture_box(const TilePose& pose) {
    return rect_at(nearest(pose.middle - spot_of(pose.picture_size()) * 0.5), pose.picture_size());
}

/// With the frames of those that are animated.
std::set<Gid> with_frames(const Map& map, std::set<Gid> tiles) {
    for (const Gid tile : std::set(tiles)) {
        const TileRef found = map.find(tile);
        for (const AnimationStep& step : found.tileset->info(found.id).animation)
            if (found.tileset->has_pixels(step.tile)) tiles.insert(tile - found.id + step.tile);
    }
    return tiles;
}

std::shared_ptr<const Layer> posed_shapes(const TilePose& pose, Rect room) {
    Layer shapes{.type = Layer::of_objects, .in_listed_order = true};
    for (std::vector<Spot>& points : shapes_of(pose.source.tileset->info(pose.source.id))) {
        for (Spot& point : points) point = pose.middle + pose(point) - spot_of(room.origin());
        shapes.objects.push_back({.id = static_cast<int>(shapes.objects.size()) + 1,
                                  .outline = Outline::polygon,
                                  .points = std::move(points)});
    }
    return shapes.objects.empty() ? nullptr : std::make_shared<const Layer>(std::move(shapes));
}

}  // namespace

Rect room_of(const Map& map, const std::set<Gid>& tiles) {
    Rect room;
    for (const Gid tile : with_frames(map, tiles)) room = unite(room, picture_box(TilePose(map, tile)));
    return room;
}

PosedSheet posed_sheet(const Map& map, const std::set<Gid>& tiles, Rect room) {
    const Tileset& first = *map.find(*tiles.begin()).tileset;
    PosedSheet sheet{{first.name + " redrawn", room.size()}, {}};
    sheet.tileset.offset = {room.x, room.bottom()};
    for (const Gid tile : with_frames(map, tiles)) sheet.numbers.emplace(tile, sheet.numbers.size() + 1);
    const auto count = static_cast<int>(sheet.numbers.size());
    const int columns = std::clamp(isqrt(int64_t{count} * room.height / room.width), 1, count);
    Image image(limit::whole_image.check(first.where.part("its redrawn tiles"), int64_t{columns} * room.width,
                                         int64_t{ceil_div(count, columns)} * room.height));
    for (const auto& [tile, number] : sheet.numbers) {
        const int id = static_cast<int>(number) - 1;
        const TilePose pose(map, tile);
        const Point slot{id % columns * room.width, id / columns * room.height};
        image.paste(pose.picture(pose.source.id), slot + picture_box(pose).origin() - room.origin());
        const TileInfo& old = pose.source.tileset->info(pose.source.id);
        TileInfo& info = sheet.tileset.tiles[id] = {
            .kind = old.kind, .properties = old.properties, .shapes = posed_shapes(pose, room)};
        for (const AnimationStep& step : old.animation)
            if (const auto frame = sheet.numbers.find(tile - pose.source.id + step.tile); frame != sheet.numbers.end())
                info.animation.push_back({static_cast<int>(frame->second) - 1, step.milliseconds});
    }
    std::erase_if(sheet.numbers, [&](const auto& entry) { return !tiles.contains(entry.first); });
    sheet.tileset.sheet = std::make_shared<const Picture>(std::move(image));
    return sheet;
}

}  // namespace gk
