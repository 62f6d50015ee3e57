#include "autotile/tiler.hpp"

namespace gk {

Tiler Tiler::for_legend(const Legend& legend, Tileset tileset) {
    if (legend.game != Game::terrain && (legend.game != Game::none || tileset.terrain_sets.empty()))
        return Tiler(std::move(tileset));
    std::vector<std::string> names(legend.kinds.size());
    std::ranges::transform(legend.kinds, names.begin(), &Kind::name);
    const auto has_all = [&](const TerrainSet& set) {
        return std::ranges::all_of(names, [&](const std::string& name) {
            return name == no_terrain || std::ranges::count(set.terrains, name, &Terrain::name) > 0;
        });
    };
    if (std::ranges::none_of(tileset.terrain_sets, has_all)) names.clear();
    return {std::move(tileset), names};
}

Plane<Gid> Tiler::tiles_by_code(const Grid& codes, bool is_lowest, Point first, const Location& where) const {
    std::array<bool, max_kinds> known{};
    for (int code = 0; code < std::min(max_kinds, tileset_->id_count()); ++code) known[code] = tileset_->has_tile(code);
    return make_plane(codes.size(), [&](Point p) -> Gid {
        // Code 0 of an upper layer would hide all that is below it.
        if (codes[p] == 0 && (!is_lowest || !known[0])) return 0;
        if (!known[codes[p]])
            fail(where.cell(first + p), "code {} needs tile {}, which {} doesn't have", codes[p], codes[p],
                 tileset_->where.text());
        return codes[p] + 1;
    });
}

Map Tiler::dress(Map map) const {
    const Placing placing{seed_from_text(property(map.properties, "seed")), map.region_start, map.where};
    const Spot before = spot_of(std::exchange(map.tile_size, tileset_->tile_size));
    const auto rescaled = [&](Spot spot) {
        return Spot{spot.x / before.x * map.tile_size.width, spot.y / before.y * map.tile_size.height};
    };
    bool is_lowest = true;
    for (Layer& layer : map.layers) {
        for (MapObject& object : layer.objects) {
            object.place = rescaled(object.place);
            object.extent = rescaled(object.extent);
        }
        if (layer.type != Layer::of_cells) continue;
        layer.tiles = {whole(map.size), [tiler = *this, codes = layer.codes, placing, is_lowest](Rect area) {
                           return tiler.autotiler_
                                      ? tiler.autotiler_->tiles(codes, area, placing)
                                      : tiler.tiles_by_code(codes.in(area), is_lowest, area.origin(), placing.where);
                       }};
        is_lowest = false;
    }
    map.has_tiles = true;
    map.tilesets = {{1, tileset_}};
    return map;
}

}  // namespace gk
