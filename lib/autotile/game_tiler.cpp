#include "autotile/game_tiler.hpp"

#include "autotile/icons.hpp"
#include "autotile/tile_roles.hpp"
#include "autotile/walkable.hpp"
#include "base/text.hpp"
#include "level/flood.hpp"
#include "map/footprint.hpp"

namespace gk {
namespace {

using Names = std::vector<std::string>;

/// Each terrain of a tileset, lowest first as far as it says.
Names terrains_in(const Tileset& tileset) {
    Names names;
    const auto add = [&](const std::string& name) {
        if (!name.empty() && std::ranges::count(names, name) == 0) names.push_back(name);
    };
    for (const auto& [id, tile] : tileset.tiles) add(property(tile.properties, ground_property));
    for (const TerrainSet& set : tileset.terrain_sets) {
        const auto is_on_nothing = [&](const WangTile& tile) { return terrains_on(tile, set.type).contains(0); };
        if (names.empty() && std::ranges::any_of(set.tiles, is_on_nothing)) add(std::string(no_terrain));
        for (int number = 1; number <= std::ssize(set.terrains); ++number) add(terrain_label(set, number));
    }
    return names;
}

std::string named_like(const Names& names, std::string_view name) {
    const auto found = std::ranges::find(names, folded(name), folded);
    return found == names.end() ? "" : *found;
}

/// The terrain that a set most likely means for walls: one that is solid or is called so, or else the second.
std::string wall_among(const Names& terrains, const Tileset& tileset) {
    const std::string solid = property(tileset.properties, solid_property);
    if (!solid.empty()) return named_like(terrains, split(solid, ',')[0]);
    for (const std::string& name : terrains)
        if (folded(name).starts_with("wall")) return name;
    return terrains.size() < 2 ? "" : terrains[folded(terrains[1]).starts_with("floor") ? 0 : 1];
}

/// The one before it in its set.
std::optional<std::string> terrain_below(const std::string& name, const Tileset& tileset) {
    for (const TerrainSet& set : tileset.terrain_sets)
        if (const int number = number_of(set, name).value_or(0); number > 1) return terrain_label(set, number - 1);
    return std::nullopt;
}

/// `cells` with each kind that is `lifted` replaced by the commonest open ground round it.
template <class Lifted>
Grid ground_round(const Grid& cells, const Legend& legend, const Lifted& lifted) {
    std::array<bool, max_kinds> goes{};
    std::array<bool, max_kinds> spreads{};
    for (const Kind& kind : legend.kinds) {
        goes[kind.code] = lifted(kind);
        spreads[kind.code] = !goes[kind.code] && kind.role == Role::none;
    }
    const uint8_t open = legend.open_space().code;
    return make_plane(cells.size(), [&](Point p) {
        if (!goes[cells[p]]) return cells[p];
        Bytes round;
        for (const Point step : neighbors8)
            if (cells.contains(p + step) && spreads[cells[p + step]]) round.push_back(cells[p + step]);
        const auto share = [&](uint8_t code) { return std::ranges::count(round, code); };
        return round.empty() ? open : std::ranges::max(round, {}, share);
    });
}

void add_tile_layer(Map& map, std::string name, Plane<Gid> tiles) {
    map.layers.push_back({.name = std::move(name), .tiles = std::move(tiles)});
}

bool has_any(const Plane<Gid>& tiles) {
    return std::ranges::max(tiles.values()) != 0;
}

/// Its place moves, so that its box stays.
void give_tile(const Map& map, MapObject& object, Gid tile) {
    object.tile = tile;
    object.place = object.place - corner_from_place(map, object);
}

}  // namespace

GameTiler::GameTiler(Legend legend, std::optional<Tileset> tileset, const Names& floor_and_wall, Host& host)
    : legend_(std::move(legend)), host_(&host) {
    if (tileset) art_ = std::make_shared<const Tileset>(std::move(*tileset));
    const uint8_t open = legend_.open_space().code;
    icons_ = std::make_shared<const Tileset>(icon_tileset(legend_.kinds, open, art_ ? art_->tile_size : icon_size));
    for (Gid next = art_ ? std::max(1, art_->id_count()) + 1 : 1; const Kind& kind : legend_.kinds)
        tile_of_[kind.code] = icon_of_[kind.code] = next++;
    if (!art_) {
        for (Kind& kind : legend_.kinds) kind.terrain.clear();
        return;
    }
    // The sky is the game's own.
    if (legend_.movement && legend_.movement->type == Movement::platformer) tile_of_[open] = 0;
    choose_tiles();
    choose_terrains(floor_and_wall);
}

void GameTiler::choose_tiles() {
    for (Kind& kind : legend_.kinds) {
        if (kind.tile && !art_->has_tile(*kind.tile))
            fail(art_->where, "the legend shows the {} as tile {}, and this tileset has {}, counting from 0", kind.name,
                 *kind.tile, count_of(art_->id_count(), "tile"));
        for (const auto& [id, tile] : art_->tiles)
            if (!kind.tile && folded(tile.kind) == folded(kind.name) && art_->has_tile(id)) kind.tile = id;
        if (kind.tile) tile_of_[kind.code] = *kind.tile + 1;
    }
}

void GameTiler::choose_terrains(const Names& floor_and_wall) {
    if (!floor_and_wall.empty() && floor_and_wall.size() != 2)
        fail_usage(R"(--terrains: a game takes two names, FLOOR,WALL; for more, give its kinds a "terrain")");
    const Names offered = terrains_in(*art_);
    const Kind* const open = &legend_.open_space();
    const Kind* const wall = legend_.find(Role::solid);
    for (Kind& kind : legend_.kinds) {
        if (!floor_and_wall.empty() && (&kind == open || &kind == wall))
            kind.terrain = floor_and_wall[&kind == open ? 0 : 1];
        if (!kind.terrain.empty() && named_like(offered, kind.terrain).empty())
            fail(art_->where, "the {} is to be drawn as the terrain '{}', and this tileset has {}", kind.name,
                 kind.terrain, offered.empty() ? "no terrain set" : join(offered));
        const std::string wanted = kind.terrain.empty() && !kind.tile ? kind.name : kind.terrain;
        kind.terrain = is_thing(kind.role) ? "" : named_like(offered, wanted);
    }
    const auto is_taken = [&](const std::string& name) {
        return std::ranges::count(legend_.kinds, name, &Kind::terrain) > 0;
    };
    const std::string usual_wall = wall_among(offered, *art_);
    for (Kind& kind : legend_.kinds)
        if (&kind == wall && kind.terrain.empty() && !kind.tile && !is_taken(usual_wall)) kind.terrain = usual_wall;

    const auto lowest = std::ranges::find_if(offered, is_taken);
    if (lowest == offered.end()) return;
    std::string backdrop = terrain_below(*lowest, *art_).value_or(offered[0]);
    if (const auto spare = std::ranges::find_if_not(offered, is_taken); is_taken(backdrop))
        backdrop = spare == offered.end() ? no_terrain : *spare;
    Names used;
    std::ranges::copy_if(offered, std::back_inserter(used), is_taken);
    if (open->terrain.empty() || used.size() == 1) {
        const auto place = std::ranges::find(offered, backdrop);
        used.insert(used.begin() + (place == offered.end() ? 0 : std::count_if(offered.begin(), place, is_taken)),
                    backdrop);
    }
    terrain_tiler_.emplace(*art_, used);
    for (const Kind& kind : legend_.kinds) {
        if (kind.terrain.empty() && &kind != open) continue;
        const std::string& terrain = kind.terrain.empty() ? backdrop : kind.terrain;
        terrain_of_[kind.code] = static_cast<uint8_t>(std::ranges::find(used, terrain) - used.begin());
        if (!kind.terrain.empty() || (!kind.tile && terrain != no_terrain)) tile_of_[kind.code] = 0;
    }
}

/// With the layers of the terrains, and nothing else yet.
Map GameTiler::terrain_map(const Map& level, const Grid& ground) const {
    Map map = level;
    map.layers.clear();
    if (terrain_tiler_) {
        add_layer(map, make_plane(map.size, [&](Point p) { return terrain_of_[ground[p]]; }));
        map.layers[0].name = "terrain";
        map = terrain_tiler_->dress(std::move(map));
        Names solid;
        for (const Kind& kind : legend_.kinds)
            if (kind.role == Role::solid && !kind.terrain.empty()) solid.push_back(kind.terrain);
        set_property(map.properties, {"terrains", join(terrain_tiler_->terrains()->kinds, ",", &Kind::name)});
        set_property(map.properties, {solid_property, join(solid, ",")});
    }
    map.has_tiles = true;
    map.tile_size = icons_->tile_size;
    map.tilesets.clear();
    if (art_) map.tilesets.push_back({1, art_});
    map.tilesets.push_back({map.next_gid(), icons_});
    return map;
}

/// Lays an icon where the art shows a cell as something else, as a set with no tile for a lone wall does.
void GameTiler::mend(const Map& map, const Grid& cells, Plane<Gid>& tiles) const {
    Map seen = map;
    add_tile_layer(seen, "", tiles);
    settle_roles(seen, map.legend);
    const Grid read = level_of(seen).grid;
    const std::array<Kind, max_kinds> kinds = legend_.by_code();
    std::set<uint8_t> reported;
    for_each_point(cells.bounds(), [&](Point p) {
        const Kind& meant = kinds[cells[p]];
        if (kinds[read[p]].role == meant.role) return;
        const bool can_show = meant.role != Role::none && kinds[read[p]].role != Role::solid;
        if (can_show) tiles[p] = icon_of_[meant.code];
        if (!reported.insert(meant.code).second) return;
        host_->warn(
            map.where.cell(p),
            fmt::format(
                "the tileset shows the {} here as it does the {}, so {}", meant.name, kinds[read[p]].name,
                can_show ? "an icon marks it" : "the map can't tell them apart; give each its own terrain or tile"));
    });
}

Map GameTiler::dress(const Map& level) const {
    const Level played = played_level(level);
    const Names scattered = scattered_kinds(level);
    const std::array<Kind, max_kinds> kinds = legend_.by_code();
    const uint8_t open = legend_.open_space().code;
    const auto is_object = [&](const Kind& kind) {
        return is_thing(kind.role) ||
               (kind.role == Role::none && kind.code != open && !named_like(scattered, kind.name).empty());
    };
    const Grid cells = ground_round(played.beneath, legend_, is_object);
    const Grid ground =
        ground_round(cells, legend_, [&](const Kind& kind) { return kind.terrain.empty() && kind.code != open; });

    Map map = terrain_map(level, ground);
    Plane<Gid> floor = make_plane(map.size, [&](Point p) { return tile_of_[ground[p]]; });
    if (has_any(floor)) add_tile_layer(map, "floor tiles", std::move(floor));
    Plane<Gid> tiles = make_plane(map.size, [&](Point p) { return cells[p] == ground[p] ? 0 : tile_of_[cells[p]]; });
    if (art_) mend(map, cells, tiles);
    if (has_any(tiles) || map.layers.empty()) add_tile_layer(map, "tiles", std::move(tiles));
    const Cells<uint8_t> blank = Grid(map.size, open);
    for (Layer& layer : map.layers) layer.codes = &layer == map.layers.data() ? played.beneath : blank;

    std::vector<Footprint> things;
    for_each_point(cells.bounds(), [&](Point p) {
        if (is_object(kinds[played.grid[p]])) things.push_back({kinds[played.grid[p]].name, rect_at(p, {1, 1})});
    });
    const KindFinder finder(map, legend_);
    std::ranges::copy_if(footprints_of(level), std::back_inserter(things),
                         [&](const Footprint& one) { return finder.of_name(one.kind) == nullptr; });
    add_footprints(map, things);
    for (MapObject& object : map.layers.back().objects) {
        const Kind* const kind = finder.of_name(object.kind);
        if (kind == nullptr) continue;
        give_tile(map, object, tile_of_[kind->code] != 0 ? tile_of_[kind->code] : icon_of_[kind->code]);
        if (!kind->lock.empty()) object.properties = {{"lock", kind->lock}};
    }

    const auto shows_icon = [&](const Layer& layer) {
        const auto is_icon = [&](Gid tile) { return map.find(tile).tileset == icons_.get(); };
        return std::ranges::any_of(layer.objects, is_icon, &MapObject::tile) ||
               (layer.tiles.is_held() && std::ranges::any_of(tiles_in(layer), is_icon));
    };
    if (art_ && std::ranges::none_of(map.layers, shows_icon)) map.tilesets.pop_back();
    number_layers_and_objects(map);
    if (kinds[open].color != usual_color(legend_, legend_.open_space())) map.background = kinds[open].color;
    return map;
}

Dresser dresser_for(const Legend& legend, std::optional<Tileset> tileset, Host& host) {
    if (legend.describes_game())
        return std::bind_front(&GameTiler::dress, GameTiler(legend, std::move(tileset), {}, host));
    return std::bind_front(&Tiler::dress,
                           tileset ? Tiler::for_legend(legend, std::move(*tileset)) : Tiler(flat_tileset(legend)));
}

void show_named_objects(Map& map, const Legend& legend) {
    const KindFinder finder(map, legend);
    const int first = map.next_gid();
    std::vector<std::tuple<Layer*, const Kind*, Rect>> bare;
    for (Layer& layer : map.layers)
        std::erase_if(layer.objects, [&](const MapObject& object) {
            const Kind* const kind = object.tile == 0 ? finder.of_object(layer, object) : nullptr;
            if (kind == nullptr || !is_thing(kind->role)) return false;
            bare.emplace_back(&layer, kind, cells_of_object(map, object, map.look_of(layer).offset, kind->role));
            return true;
        });
    if (bare.empty()) return;
    map.tilesets.push_back(
        {first, std::make_shared<const Tileset>(icon_tileset(legend.kinds, legend.open_space().code, map.tile_size))});
    Layer icons{Layer::of_objects, "icons"};
    const Spot side = spot_of(map.tile_size);
    for (const auto& thing : bare)
        for_each_point(std::get<Rect>(thing), [&](Point p) {
            const Kind* const kind = std::get<const Kind*>(thing);
            icons.objects.push_back({.kind = kind->name, .place = {p.x * side.x, p.y * side.y}, .extent = side});
            give_tile(map, icons.objects.back(), first + static_cast<Gid>(kind - legend.kinds.data()));
        });
    map.layers.push_back(std::move(icons));
}

}  // namespace gk
