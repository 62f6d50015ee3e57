#include "overworld/drawn_map.hpp"

#include "autotile/overworld_rules.hpp"
#include "map/footprint.hpp"
#include "overworld/ground_tiler.hpp"

namespace gk::overworld {
namespace {

/// A solid one has its foot as a collision shape, so that it is still in the way once it has been moved in an editor.
TileInfo info_of(const Cutout& cutout) {
    TileInfo info{.kind = cutout.kind};
    if (cutout.solid)
        info.shapes = std::make_shared<const Layer>(
            Layer{.type = Layer::of_objects,
                  .objects = {{.place = spot_of(cutout.foot.origin()), .extent = spot_of(cutout.foot.size()), .id = 1}},
                  .in_listed_order = true});
    return info;
}

/// Adds the user's tilesets, and one for each size of picture that is in none of those. Returns each cutout's tile.
std::vector<Gid> add_cutouts(Map& map, const Recipe& recipe) {
    for (const TilesetPtr& tileset : recipe.tilesets) map.tilesets.push_back({map.next_gid(), tileset});
    std::vector<Gid> tiles(recipe.cutouts.size());
    for (size_t first = 0; first < tiles.size(); ++first) {
        const Cutout& cutout = recipe.cutouts[first];
        if (cutout.tileset)
            tiles[first] =
                std::ranges::find(map.tilesets, cutout.tileset, &MapTileset::tileset)->first_gid + cutout.tile;
        if (tiles[first] != 0) continue;
        OwnTiles own(map.next_gid(), cutout.image.size());
        for (size_t i = first; i < tiles.size(); ++i)
            if (const Cutout& alike = recipe.cutouts[i]; !alike.tileset && alike.image.size() == own.size())
                tiles[i] = own.add(alike.image, info_of(alike));
        map.tilesets.push_back(own.finish(fmt::format("props {}", own.size())));
    }
    return tiles;
}

/// A picture belongs to the region that has its bottom left pixel.
Layer object_layer(const Overworld& world, const Map& map, const std::vector<Gid>& tiles) {
    Layer layer{.type = Layer::of_objects, .name = "objects"};
    const Size tile = map.tile_size;
    const Rect pixels = whole({map.size.width * tile.width, map.size.height * tile.height});
    world.for_each_placed([&](const Placed& placed) {
        const Cutout& cutout = world.recipe.cutouts[placed.cutout];
        const Rect picture = cutout.picture_at(placed.cell() - world.region.origin(), tile).moved(placed.stray());
        if (!pixels.contains({picture.x, picture.bottom() - 1})) return;
        MapObject& object = layer.objects.emplace_back(
            MapObject{.kind = cutout.kind, .extent = spot_of(picture.size()), .tile = tiles[placed.cutout]});
        object.place = spot_of(picture.origin() - (cutout.tileset ? cutout.tileset->offset : Point{})) -
                       corner_from_place(map, object);
    });
    // Not every engine sorts them itself.
    std::ranges::stable_sort(layer.objects, {}, [](const MapObject& object) { return object.place.y; });
    return layer;
}

}  // namespace

Map drawn_map(const std::shared_ptr<const Overworld>& world, Map map, Host& host) {
    const Recipe& recipe = world->recipe;
    map.has_tiles = true;
    map.tile_size = recipe.tile;
    const std::vector<Gid> cutout_tiles = add_cutouts(map, recipe);
    OwnTiles own(map.next_gid(), recipe.tile);
    const auto tiler = std::make_shared<const GroundTiler>(world, map, own, host);
    const Gid mark = own.add(Image(recipe.tile, rgb(0xe8503c).with_alpha(128)), {.kind = std::string(collision_layer)});
    map.tilesets.push_back(own.finish("ground"));

    for (const std::string& name : tiler->layer_names())
        map.layers.push_back({.name = name,
                              .tiles = {whole(map.size), std::bind_front(&GroundTiler::tiles, tiler,
                                                                         static_cast<int>(map.layers.size()))}});
    const auto closed_in = [world, mark](Rect area) {
        return make_plane(area.size(), [&](Point p) {
            return cell::is_closed(world->cells[p + area.origin() + world->region.origin()]) ? mark : 0;
        });
    };
    map.layers.push_back(
        {.name = std::string(collision_layer), .look = {.visible = false}, .tiles = {whole(map.size), closed_in}});
    map.layers.push_back(object_layer(*world, map, cutout_tiles));
    const size_t drawn_layers = map.layers.size();
    add_footprints(map, world->places());
    map.layers.resize(drawn_layers + 1, {.type = Layer::of_objects});
    map.layers.back().name = "places";
    map.layers.back().look.visible = false;

    number_layers_and_objects(map);
    return map;
}

}  // namespace gk::overworld
