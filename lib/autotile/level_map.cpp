#include "autotile/level_map.hpp"

#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "map/losses.hpp"

namespace gk {

Plane<Gid> Tiler::tiles(const LazyLevel& level, int layer, Rect area) const {
    if (autotiler_) return autotiler_->tiles(level, layer, area, seed_from_text(property(level.properties, "seed")));
    const Grid cells = level.cells(layer, area);
    std::array<bool, max_kinds> known{};
    for (int code = 0; code < max_kinds; ++code) known[code] = tileset_.has_tile(code);
    return make_plane(area.size(), [&](Point p) -> Gid {
        // Code 0 of an upper layer would hide all that is below it.
        if (cells[p] == 0 && (layer > 0 || !known[0])) return 0;
        if (!known[cells[p]])
            fail(level.where.cell(area.origin() + p), "code {} needs tile {}, which {} doesn't have", cells[p],
                 cells[p], tileset_.where.text());
        return cells[p] + 1;
    });
}

std::vector<MapObject> map_objects(const LevelInfo& level, Size tile_size) {
    std::vector<MapObject> objects;
    const double across = tile_size.width;
    const double down = tile_size.height;
    for (const auto& [kind, cells] : level.objects)
        objects.push_back({.kind = kind,
                           .x = cells.x * across,
                           .y = cells.y * down,
                           .width = cells.width * across,
                           .height = cells.height * down});
    return objects;
}

Map map_of(const LazyLevel& level, const Tiler& tiler, Host& host) {
    Map map{limit::whole_map.check(level.where, level.size), tiler.tileset().tile_size};
    if (level.size.area() * level.layers > limit::whole_map.area)
        fail(level.where, "its layers together are past the limit of {} cells", limit::whole_map.area);
    map.tilesets.push_back({1, tiler.tileset()});
    map.properties = level.properties;
    map.where = level.where;
    constexpr int step = 128;
    const int strips = ceil_div(level.size.height, step);
    for (int index = 0; index < level.layers; ++index) {
        Layer layer{.name = fmt::format("layer {}", index + 1), .tiles = Plane<Gid>(level.size)};
        run_pipeline(host.threads(), strips,
                     {
                         {Stage::any_order,
                          [&](int item, int /*worker*/) {
                              const Rect strip = intersect(whole(level.size), {0, item * step, level.size.width, step});
                              layer.tiles.paste(tiler.tiles(level, index, strip), strip.origin());
                          }},
                         {Stage::in_order, [&](int item, int /*worker*/) { host.progress(item + 1, strips); }},
                     });
        map.layers.push_back(std::move(layer));
    }
    if (!level.objects.empty()) map.layers.push_back({.name = "objects", .objects = map_objects(level, map.tile_size)});
    return map;
}

std::vector<int> cell_terrains(const Tileset& tileset) {
    if (!tileset.properties.contains(layout_property) || tileset.terrain_sets.empty()) return {};
    std::vector<int> terrains(tileset.id_count(), -1);
    for (const WangTile& tile : tileset.terrain_sets[0].tiles) {
        const auto island = parse_number<uint8_t>(property(tileset.info(tile.tile).properties, island_property));
        terrains[tile.tile] = island.value_or(std::ranges::max(tile.terrains)) - 1;
    }
    return terrains;
}

DraftLevel draft_of(const Map& map) {
    DraftLevel draft{{{"", map.size, {}, map.properties, map.where}, {}}};
    if (map.tilesets.empty()) fail(map.where, "the map has no tileset, so it has no cells");
    const Tileset& first = map.tilesets[0].tileset;
    const std::vector<int> terrains = cell_terrains(first);
    draft.legend = terrains.empty() ? recorded_legend(first) : Autotiler(first, {}).legend();
    std::map<int, uint8_t> spellings;
    const auto spelling_of = [&](Gid tile, Point cell) {
        const int id = tile == 0 ? 0 : static_cast<int>(tile & gid::number) - map.tilesets[0].first_gid;
        const int code = tile != 0 && id >= 0 && id < std::ssize(terrains) ? terrains[id] : id;
        if (code < 0)
            fail(map.where.cell(cell), "tile {} belongs to no terrain; paint the cell with the terrain brush", id);
        if (!spellings.contains(code))
            spellings[code] = draft.add(
                {.number = code, .description = fmt::format("tile {}", id), .first_use = map.where.cell(cell)});
        return spellings[code];
    };
    for (const Layer& layer : map.layers) {
        for (const MapObject& object : layer.objects)
            if (const Rect cells = map.cells_of(object, layer); !cells.empty())
                draft.level.objects.push_back({object.kind.empty() ? object.name : object.kind, cells});
        if (layer.tiles.width() == 0) continue;
        if (draft.level.layers.size() == max_layers ||
            map.size.area() * std::ssize(draft.level.layers) >= limit::whole_map.area)
            fail(map.where, "past the limit of {} tile layers, or {} cells in all of them", max_layers,
                 limit::whole_map.area);
        draft.level.layers.push_back(
            make_plane(map.size, [&](Point p) { return spelling_of(layer.tiles.value_or(p - layer.origin, 0), p); }));
    }
    if (draft.level.layers.empty()) fail(map.where, "the map has no tile layer, so it has no cells");
    draft.losses = lost_as_level(map);
    return draft;
}

}  // namespace gk
