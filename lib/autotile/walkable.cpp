#include "autotile/walkable.hpp"

#include "autotile/tile_codes.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "level/flood.hpp"
#include "map/footprint.hpp"

namespace gk {
namespace {

bool is_open(Game game, int code) {
    return game == Game::dungeon ? dungeon::is_open(static_cast<uint8_t>(code)) : code != 0;
}

Grid open_codes(const Map& map) {
    return where_cells(level_of(map).grid, [&](uint8_t code) { return is_open(map.legend->game, code); });
}

/// The tiles that can't be walked on, by number.
class Barriers {
public:
    explicit Barriers(const Map& map) : map_(map) {}

    /// The lowest terrain of the sets that our tools made, and with `of_games` what a game's legend closes.
    Barriers& add_own(bool of_games) {
        for (const MapTileset& entry : map_.tilesets) {
            const std::vector<int> terrains = cell_terrains(*entry.tileset);
            for (int id = 0; id < std::ssize(terrains); ++id)
                if (terrains[id] == 0) add(entry, id);
            const std::optional<Legend> legend = recorded_legend(*entry.tileset);
            if (!legend || (legend->game != Game::terrain && !of_games)) continue;
            for (int code = 0; code < max_kinds; ++code)
                if ((code == 0 || legend->find(code) != nullptr) && !is_open(legend->game, code)) add(entry, code);
        }
        return *this;
    }

    /// In any other terrain set, the tiles that show nothing but the first of the map's `terrains` property.
    Barriers& add_named_water() {
        const std::string terrains = property(map_.properties, "terrains");
        const std::string name = terrains.substr(0, terrains.find(','));
        for (const MapTileset& entry : map_.tilesets) {
            if (terrains.empty() || !cell_terrains(*entry.tileset).empty()) continue;
            for (const TerrainSet& set : entry.tileset->terrain_sets)
                for (const WangTile& tile : set.tiles) {
                    const auto is_water = [&](uint8_t terrain) {
                        return terrain > 0 && set.terrains[terrain - 1].name == name;
                    };
                    if (std::ranges::count_if(tile.terrains, is_water) == (set.type == SetType::mixed ? 8 : 4))
                        add(entry, tile.tile);
                }
        }
        return *this;
    }

    /// Closes their cells, and those of a layer named `collision`.
    Grid close(Grid open) const {
        for (const Layer& layer : map_.layers) {
            const bool collides = lowercase(layer.name) == "collision";
            layer.tiles.for_each_row(open.bounds(), [&](Point first, std::span<const Gid> row) {
                for (int x = 0; x < std::ssize(row); ++x) {
                    const Gid number = row[x] & gid::number;
                    if (number != 0 && (collides || (number < closed_.size() && closed_[number] != 0)))
                        open[first + Point{x, 0}] = 0;
                }
            });
        }
        return open;
    }

private:
    void add(const MapTileset& entry, int id) {
        if (!entry.tileset->has_tile(id)) return;
        closed_.resize(std::max<size_t>(closed_.size(), entry.first_gid + id + 1));
        closed_[entry.first_gid + id] = 1;
    }

    const Map& map_;
    Bytes closed_;
};

Grid everywhere(const Map& map) {
    return Grid(limit::whole_map.check(map.where, map.size), 1);
}

/// In a map of our own tiles, a cell with no tile at all has code 0.
Grid ground_of(const Map& map) {
    if (map.legend && (map.legend->game == Game::dungeon || map.legend->game == Game::runner)) return open_codes(map);
    if (map.tilesets.empty() || !own_legend(*map.tilesets[0].tileset)) return everywhere(map);
    Grid ground(limit::whole_map.check(map.where, map.size));
    for (const Layer& layer : map.layers)
        layer.tiles.for_each_row(ground.bounds(), [&](Point first, std::span<const Gid> row) {
            for (int x = 0; x < std::ssize(row); ++x)
                if (row[x] != 0) ground[first + Point{x, 0}] = 1;
        });
    return ground;
}

}  // namespace

Grid land_of(const Map& map) {
    return map.has_tiles ? Barriers(map).add_own(true).add_named_water().close(ground_of(map)) : open_codes(map);
}

std::vector<std::string> solid_kinds(const Map& map) {
    std::vector<std::string> kinds(prop_kinds.begin(), prop_kinds.end());
    // As in "tree=3 tall rock=12".
    const std::string scattered = property(map.properties, "scatter");
    std::string kind;
    for (const std::string_view word : split(scattered, ' ')) {
        const size_t equals = word.rfind('=');
        const bool is_last = equals != std::string_view::npos && parse_number<int>(word.substr(equals + 1));
        kind += is_last ? std::string(word.substr(0, equals)) : std::string(word) + ' ';
        if (is_last) kinds.push_back(std::exchange(kind, {}));
    }
    return kinds;
}

Grid open_cells(const Map& map) {
    Grid open = land_of(map);
    const std::vector<std::string> solid = solid_kinds(map);
    for (const Layer& layer : map.layers) {
        const Spot offset = map.look_of(layer).offset;
        for (const MapObject& object : layer.objects) {
            const std::string& kind = kind_or_name(map, object);
            if (kind == "solid" || (object.tile == 0 && std::ranges::count(solid, kind) > 0))
                open.fill(cells_under(map, object, offset), 0);
        }
    }
    return open;
}

Grid first_land_of(const Map& map) {
    return map.has_tiles ? Barriers(map).add_own(false).add_named_water().close(everywhere(map)) : open_codes(map);
}

Grid first_open_cells(const Map& map) {
    Grid open = map.has_tiles ? Barriers(map).add_own(false).close(everywhere(map)) : open_codes(map);
    for (const Layer& layer : map.layers)
        for (MapObject object : layer.objects) {
            object.degrees = 0;
            const std::string& kind = kind_of(map, object);
            if (map.has_tiles ? kind == "solid" || (object.tile == 0 && std::ranges::count(prop_kinds, kind) > 0)
                              : kind != start_kind)
                open.fill(cells_under(map, object, map.look_of(layer).offset), 0);
        }
    return open;
}

}  // namespace gk
