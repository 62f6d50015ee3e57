#include "autotile/collision.hpp"

#include "autotile/level_map.hpp"
#include "base/text.hpp"

namespace gk {
namespace {

/// By tile number, 1 for water.
Bytes water_tiles(const Map& map) {
    Bytes water;
    for (const auto& [first_gid, tileset] : map.tilesets) {
        std::vector<int> terrains = cell_terrains(tileset);
        if (property(tileset.properties, "game") == name_of(Game::terrain)) terrains = {0};
        water.resize(first_gid);
        for (const int terrain : terrains) water.push_back(terrain == 0 ? 1 : 0);
    }
    return water;
}

/// Adds the tiles that show nothing but the terrain `name`.
void add_plain_tiles(Bytes& water, const Map& map, std::string_view name) {
    for (const auto& [first_gid, tileset] : map.tilesets) {
        if (!cell_terrains(tileset).empty()) continue;
        water.resize(std::max<size_t>(water.size(), first_gid + tileset.id_count()));
        for (const TerrainSet& set : tileset.terrain_sets)
            for (const WangTile& tile : set.tiles) {
                const auto is_water = [&](uint8_t terrain) {
                    return terrain > 0 && set.terrains[terrain - 1].name == name;
                };
                const auto wet = std::ranges::count_if(tile.terrains, is_water);
                if (wet == (set.type == SetType::mixed ? 8 : 4)) water[first_gid + tile.tile] = 1;
            }
    }
}

Grid cells_clear_of(const Bytes& water, const Map& map) {
    Grid open(map.size, 1);
    for (const Layer& layer : map.layers) {
        const bool collides = lowercase(layer.name) == "collision";
        for_each_point(intersect(open.bounds(), rect_at(layer.origin, layer.tiles.size())), [&](Point cell) {
            const Gid number = layer.tiles[cell - layer.origin] & gid::number;
            if (number != 0 && (collides || (number < water.size() && water[number] != 0))) open[cell] = 0;
        });
        for (const MapObject& object : layer.objects)
            if (object.kind == "solid" || (object.tile == 0 && std::ranges::count(prop_kinds, object.kind) > 0))
                open.fill(map.cells_of(object, layer), 0);
    }
    return open;
}

}  // namespace

Grid open_cells(const Map& map) {
    return cells_clear_of(water_tiles(map), map);
}

Grid land_of(Map map) {
    for (Layer& layer : map.layers) layer.objects.clear();
    Bytes water = water_tiles(map);
    const std::string terrains = property(map.properties, "terrains");
    if (!terrains.empty()) add_plain_tiles(water, map, split(terrains, ',')[0]);
    return cells_clear_of(water, map);
}

}  // namespace gk
