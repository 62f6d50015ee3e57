#include "tiles/collision.hpp"

#include "base/text.hpp"
#include "tiles/level_map.hpp"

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

}  // namespace

Grid open_cells(const Map& map) {
    const Bytes water = water_tiles(map);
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

}  // namespace gk
