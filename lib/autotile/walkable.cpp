#include "autotile/walkable.hpp"

#include "autotile/overlay.hpp"
#include "autotile/overworld_rules.hpp"
#include "autotile/tile_codes.hpp"
#include "autotile/tile_roles.hpp"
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

/// Whether the solid terrains of a set that has shapes for them fill their cells, or leave it to the shapes.
enum class Solids { fill_cells, have_shapes };

/// The terrains of a set that close their cells, where the set or the map says.
std::optional<std::vector<std::string_view>> closed_terrains(const Map& map, const Tileset& tileset, Solids solids) {
    if (const Property* const own = find_property(tileset.properties, solid_property))
        return solids == Solids::fill_cells ? split(own->text, ',') : std::vector<std::string_view>();
    const Property* const walls = find_property(map.properties, solid_property);
    return walls == nullptr ? std::nullopt : std::optional(split(walls->text, ','));
}

/// The tiles that can't be walked on, by number.
class Barriers {
public:
    explicit Barriers(const Map& map) : map_(map) {}

    /// The solid or else the lowest terrain of the sets that our tools made, and with `of_games` what a game's legend
    /// closes.
    Barriers& add_own(bool of_games, Solids solids = Solids::fill_cells) {
        for (const MapTileset& entry : map_.tilesets) {
            const std::vector<int> terrains = cell_terrains(*entry.tileset);
            const auto closed = closed_terrains(map_, *entry.tileset, solids);
            for (int id = 0; id < std::ssize(terrains); ++id) {
                if (terrains[id] < 0 || terrains[id] >= std::ssize(entry.tileset->terrain_sets[0].terrains)) continue;
                const std::string& name = entry.tileset->terrain_sets[0].terrains[terrains[id]].name;
                if (closed ? std::ranges::count(*closed, name) > 0 : terrains[id] == 0) add(entry, id);
            }
            const std::optional<Legend> legend = recorded_legend(*entry.tileset);
            if (!legend || (legend->game != Game::terrain && !of_games)) continue;
            for (int code = 0; code < max_kinds; ++code)
                if ((code == 0 || legend->find(code) != nullptr) && !is_open(legend->game, code)) add(entry, code);
        }
        return *this;
    }

    /// In any other terrain set, the tiles that show nothing but the first of the map's `terrains` property.
    Barriers& add_named_water() {
        const std::string terrains = property(
            map_.properties, find_property(map_.properties, solid_property) != nullptr ? solid_property : "terrains");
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

    /// What a game's walker can't pass, where tile N is code N.
    Barriers& add_walls() {
        for (const MapTileset& entry : map_.tilesets) {
            const std::optional<Legend> recorded = recorded_legend(*entry.tileset);
            const bool is_dressed = map_.legend && !map_.coarse && entry.tileset->terrain_sets.empty();
            if (!recorded && !is_dressed) continue;
            const Game game = recorded ? recorded->game : map_.legend->game;
            for (int code = 0; code < nibble_kinds; ++code)
                if (game == Game::runner ? code == runner::brick || code == runner::solid
                                         : game == Game::dungeon && code <= dungeon::stone && !is_open(game, code))
                    add(entry, code);
        }
        return *this;
    }

    /// Closes their cells, and those of a layer named `collision`.
    Grid close(Grid open) const {
        for (const Layer& layer : map_.layers) {
            const bool collides = is_collision_layer(layer);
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

    const Bytes& closed() const { return closed_; }

private:
    void add(const MapTileset& entry, int id) {
        if (!entry.tileset->has_tile(id) || !map_.has_number(entry, id)) return;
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
    const std::optional<Legend> own = map.tilesets.empty() ? std::nullopt : own_legend(*map.tilesets[0].tileset);
    if (!own || (own->game == Game::none && std::ranges::any_of(map.layers, holds_int_grid))) return everywhere(map);
    Grid ground(limit::whole_map.check(map.where, map.size));
    for (const Layer& layer : map.layers)
        layer.tiles.for_each_row(ground.bounds(), [&](Point first, std::span<const Gid> row) {
            for (int x = 0; x < std::ssize(row); ++x)
                if (row[x] != 0) ground[first + Point{x, 0}] = 1;
        });
    return ground;
}

/// The ground of an overlay may well be grass, so it is the sea only on an island.
Grid open_by_name(const Map& map, const Grid& terrains, std::vector<std::string> names, Solids solids) {
    const auto closed = closed_terrains(map, map.tilesets.empty() ? Tileset{} : *map.tilesets[0].tileset, solids);
    names.resize(max_kinds);
    std::vector<bool> open;
    for (const std::string& name : names) {
        const bool is_sea = open.empty() && property(map.properties, "generator") == "island";
        open.push_back(name != no_terrain &&
                       (closed ? std::ranges::count(*closed, name) == 0 : !is_sea && lowercase(name) != "water"));
    }
    return where_cells(terrains, [&](uint8_t code) { return open[code]; });
}

Grid land_with(const Map& map, Solids solids) {
    if (is_overworld(map)) return overworld_land(map);
    if (!map.has_tiles) {
        const bool goes_by_name = find_property(map.properties, overlay_property) != nullptr ||
                                  find_property(map.properties, solid_property) != nullptr;
        if (!goes_by_name || map.legend->game != Game::terrain) return open_codes(map);
        const std::string terrains = property(map.properties, "terrains");
        const std::vector<std::string_view> names = split(terrains, ',');
        return open_by_name(map, level_of(map).grid, {names.begin(), names.end()}, solids);
    }
    if (const std::optional<Grid> top = top_terrains(map))
        return Barriers(map).close(open_by_name(map, *top, layered_terrains(map), solids));
    return Barriers(map).add_own(true, solids).add_named_water().close(ground_of(map));
}

}  // namespace

Grid land_of(const Map& map) {
    return land_with(map, Solids::fill_cells);
}

std::vector<std::string> scattered_kinds(const Map& map) {
    std::vector<std::string> kinds;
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

std::vector<std::string> solid_kinds(const Map& map) {
    std::vector<std::string> kinds;
    if (property(map.properties, "generator") != "dungeon") kinds = scattered_kinds(map);
    kinds.insert(kinds.begin(), prop_kinds.begin(), prop_kinds.end());
    return kinds;
}

bool is_solid_object(const Map& map, const MapObject& object, const std::vector<std::string>& kinds) {
    const std::string& kind = kind_or_name(map, object);
    const auto is_its_door = [&](const Kind& one) {
        return one.role == Role::door && folded(one.name) == folded(kind);
    };
    if (map.has_roles()) return std::ranges::any_of(map.legend->kinds, is_its_door);
    return kind == "solid" || (object.tile == 0 && std::ranges::count(kinds, kind) > 0);
}

bool is_collision_layer(const Layer& layer) {
    const std::string name = lowercase(layer.name);
    return name == collision_layer || (name == "collisions" && holds_int_grid(layer));
}

Bytes closed_tiles(const Map& map) {
    if (has_overlay_layers(map) || map.has_roles() || is_overworld(map)) return {};
    return Barriers(map).add_own(false, Solids::have_shapes).add_named_water().add_walls().closed();
}

std::optional<Cells<uint8_t>> closed_cells_of_overlay(const Map& map) {
    if (!has_overlay_layers(map) || map.has_roles()) return std::nullopt;
    const std::vector<std::string> names = layered_terrains(map);
    const Grid every_code =
        make_plane({static_cast<int>(names.size()), 1}, [](Point p) { return static_cast<uint8_t>(p.x); });
    const Grid open = open_by_name(map, every_code, names, Solids::have_shapes);
    if (std::ranges::min(open.values()) != 0) return std::nullopt;
    const auto closed_in = [open, top = top_terrains_of(map)](Rect area) {
        return where_cells(top.in(area), [&](uint8_t code) { return open[{code, 0}] == 0; });
    };
    return std::make_optional<Cells<uint8_t>>(whole(map.size), closed_in);
}  // NOLINT(clang-analyzer-cplusplus.NewDeleteLeaks): it loses track of what a std::function owns.

Grid open_cells(const Map& map) {
    Grid open = land_with(map, Solids::have_shapes);
    const std::vector<std::string> solid = solid_kinds(map);
    for (const Layer& layer : map.layers) {
        const Spot offset = map.look_of(layer).offset;
        for (const MapObject& object : layer.objects)
            if (is_solid_object(map, object, solid)) open.fill(cells_under(map, object, offset), 0);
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
