#include "autotile/tile_roles.hpp"

#include "autotile/overlay.hpp"
#include "autotile/tile_codes.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "map/footprint.hpp"

namespace gk {
namespace {

/// Whether ground that is drawn over `lower` takes its place. Nothing opens a wall, and a floor bridges a hazard.
bool covers(const Kind& upper, const Kind& lower) {
    if (lower.role == Role::solid) return upper.role == Role::solid;
    return upper.role != Role::none || lower.role == Role::none || lower.role == Role::hazard;
}

bool lists(std::string_view names, std::string_view name) {
    return std::ranges::any_of(split(names, ','), [&](std::string_view one) { return folded(one) == folded(name); });
}

void require_square_cells(const Map& map) {
    if (map.lattice.orientation != Orientation::orthogonal)
        fail(map.where, "roles are for orthogonal maps, and this one is {}",
             orientation_names[static_cast<int>(map.lattice.orientation)]);
    limit::course.check(map.where, map.size);
}

}  // namespace

std::string folded(std::string_view name) {
    std::string plain = lowercase(name);
    std::erase_if(plain, [](char c) { return c == ' ' || c == '-' || c == '_'; });
    return plain;
}

KindFinder::KindFinder(const Map& map, const Legend& legend) : map_(map), legend_(legend) {
    for (const Kind& kind : legend.kinds)
        if (!folded(kind.name).empty()) by_name_.try_emplace(folded(kind.name), &kind);
    const auto is_art = [](const MapTileset& entry) {
        return !recorded_legend(*entry.tileset) && !holds_icons(*entry.tileset);
    };
    const auto art = std::ranges::find_if(map.tilesets, is_art);
    for (const MapTileset& entry : map.tilesets)
        for (const auto& [id, tile] : entry.tileset->tiles) {
            const Kind* kind = of_name(tile.kind);
            // An IntGrid of ours names its values after terrains.
            if (kind == nullptr) kind = of_terrain(tile.kind);
            for (const Property& tag : tile.properties)
                if (kind == nullptr && tag.type == "bool" && is_true(tag.text)) kind = of_name(tag.name);
            add_tile(entry, id, kind);
        }
    for (const Kind& kind : legend.kinds)
        if (kind.tile && art != map.tilesets.end() && art->tileset->has_tile(*kind.tile))
            add_tile(*art, *kind.tile, &kind);
    for (const MapTileset& entry : map.tilesets) add_terrains(entry);
}

/// The first kind that is found for a tile stays.
void KindFinder::add_tile(const MapTileset& entry, int id, const Kind* kind) {
    if (kind != nullptr && map_.has_number(entry, id)) by_tile_.try_emplace(entry.first_gid + id, kind);
}

/// A tile shows its cell's own terrain and those below it. Where their order is not known, one with a role counts.
void KindFinder::add_terrains(const MapTileset& entry) {
    const std::vector<int> own_terrains = cell_terrains(*entry.tileset);
    const std::string order = property(map_.properties, "terrains");
    const std::vector<std::string_view> lowest_first = split(order, ',');
    for (const TerrainSet& set : entry.tileset->terrain_sets) {
        const auto rank = [&](uint8_t number) {
            const std::string label = terrain_label(set, number);
            const auto listed = std::ranges::find(lowest_first, label);
            const Kind* const kind = of_terrain(label);
            return std::tuple(listed == lowest_first.end() ? -1 : listed - lowest_first.begin(), kind != nullptr,
                              kind != nullptr && kind->role != Role::none);
        };
        for (const WangTile& tile : set.tiles) {
            const bool is_known = tile.tile < std::ssize(own_terrains) && own_terrains[tile.tile] >= 0 &&
                                  own_terrains[tile.tile] < std::ssize(set.terrains);
            const int number =
                is_known ? own_terrains[tile.tile] + 1 : std::ranges::max(terrains_on(tile, set.type), {}, rank);
            add_tile(entry, tile.tile, of_terrain(terrain_label(set, number)));
        }
    }
}

const Kind* KindFinder::of_name(std::string_view name) const {
    const auto found = by_name_.find(folded(name));
    return found == by_name_.end() ? nullptr : found->second;
}

const Kind* KindFinder::of_terrain(std::string_view terrain) const {
    for (const Kind& kind : legend_.kinds)
        if (!kind.terrain.empty() && folded(kind.terrain) == folded(terrain)) return &kind;
    if (const Kind* const named = of_name(terrain)) return named;
    const auto is_solid_in = [&](const MapTileset& entry) {
        return lists(property(entry.tileset->properties, solid_property), terrain);
    };
    const Property* const walls = find_property(map_.properties, solid_property);
    const bool is_solid =
        walls != nullptr ? lists(walls->text, terrain) : std::ranges::any_of(map_.tilesets, is_solid_in);
    return is_solid && !terrain.empty() ? legend_.find(Role::solid) : nullptr;
}

const Kind* KindFinder::of_tile(Gid tile) const {
    const auto found = by_tile_.find(tile & gid::number);
    return found == by_tile_.end() ? nullptr : found->second;
}

const Kind* KindFinder::of_layer(const Layer& layer) const {
    const Kind* const own = of_name(layer.name);
    return own != nullptr || layer.parent < 0 ? own : of_layer(map_.layers[layer.parent]);
}

const Kind* KindFinder::of_cell(const Layer& layer, Gid tile) const {
    const Kind* const own = of_tile(tile);
    return own != nullptr || tile == 0 ? own : of_layer(layer);
}

const Kind* KindFinder::of_object(const Layer& layer, const MapObject& object) const {
    for (const Kind* const kind : {of_name(kind_of(map_, object)), of_tile(object.tile), of_name(object.name)})
        if (kind != nullptr) return kind;
    return kind_of(map_, object).empty() ? of_layer(layer) : nullptr;
}

Point cell_shift(const Map& map, const Layer& layer) {
    const Spot offset = map.look_of(layer).offset;
    return nearest(Spot{offset.x / map.tile_size.width, offset.y / map.tile_size.height});
}

Rect cells_of_object(const Map& map, const MapObject& object, Spot offset, Role role) {
    if (!is_thing(role)) return cells_under(map, object, offset);
    const std::vector<Spot> outline = outline_of(map, object);
    const auto span_along = [&](double Spot::*axis, int side) {
        const auto [least, most] = std::ranges::minmax(outline, {}, axis);
        const double from = (least.*axis + offset.*axis) / side;
        const double to = (most.*axis + offset.*axis) / side;
        // A point on the floor belongs to the cell above it.
        const int middle = round_down((from + to) / 2 - (axis == &Spot::y ? 0.001 : 0));
        return to - from < 1.5 ? std::pair(std::max(middle, to < 0 ? -1 : 0), 1)
                               : std::pair(nearest(from), nearest(to) - nearest(from));
    };
    const auto [x, width] = span_along(&Spot::x, map.tile_size.width);
    const auto [y, height] = span_along(&Spot::y, map.tile_size.height);
    const bool is_area = role == Role::door || role == Role::goal;
    return intersect(whole(map.size),
                     is_area ? Rect{x, y, width, height} : Rect{x + (width - 1) / 2, y + height - 1, 1, 1});
}

void settle_roles(Map& map, const std::shared_ptr<const Legend>& legend) {
    require_square_cells(map);
    const KindFinder finder(map, *legend);
    const std::array<Kind, max_kinds> kinds = legend->by_code();
    const uint8_t open = legend->open_space().code;
    Grid ground(map.size, open);
    Grid things(map.size, open);
    const auto lay = [&](Point p, const Kind* kind) {
        if (kind != nullptr && is_thing(kind->role))
            things[p] = kind->code;
        else if (kind != nullptr && covers(*kind, kinds[ground[p]]))
            ground[p] = kind->code;
    };

    if (const std::optional<Grid> top = top_terrains(map)) {
        std::vector<const Kind*> by_terrain;
        for (const std::string& name : layered_terrains(map)) by_terrain.push_back(finder.of_terrain(name));
        for_each_point(ground.bounds(), [&](Point p) { lay(p, by_terrain[(*top)[p]]); });
    }
    for (const Layer* const layer : map.cell_layers()) {
        if (find_property(layer->properties, code_property) != nullptr) continue;
        const Point shift = cell_shift(map, *layer);
        std::unordered_map<Gid, const Kind*> known;
        layer->tiles.for_each_row(rect_at(Point{} - shift, map.size), [&](Point first, std::span<const Gid> row) {
            for (int x = 0; x < std::ssize(row); ++x) {
                if (row[x] == 0) continue;
                const auto [entry, is_new] = known.try_emplace(row[x]);
                if (is_new) entry->second = finder.of_cell(*layer, row[x]);
                lay(first + shift + Point{x, 0}, entry->second);
            }
        });
    }

    for_each_point(ground.bounds(), [&](Point p) {
        if (things[p] != open && kinds[ground[p]].role == Role::none) ground[p] = std::exchange(things[p], open);
    });
    if (map.cell_layers().empty()) map.layers.push_back({.name = layer_name(0), .tiles = Plane<Gid>(map.size)});
    std::array<Cells<uint8_t>, 3> codes{std::move(ground), std::move(things), Grid(map.size, open)};
    for (size_t count = 0; Layer & layer : map.layers)
        if (layer.type == Layer::of_cells) layer.codes = codes[std::min<size_t>(count++, 2)];
    map.legend = legend;
    map.coarse = false;
}

Level played_level(const Map& map) {
    require_square_cells(map);
    Level level = level_of(map);
    const std::array<Kind, max_kinds> kinds = map.legend->by_code();
    level.beneath = level.grid;
    const auto lay = [&](Point p, const Kind& kind) {
        if (kind.role == Role::none || (!is_thing(kind.role) && !covers(kind, kinds[level.beneath[p]]))) return;
        if (!is_thing(kind.role)) level.beneath[p] = kind.code;
        if (is_thing(kind.role) || !is_thing(kinds[level.grid[p]].role)) level.grid[p] = kind.code;
    };
    const KindFinder finder(map, *map.legend);
    for (const Layer& layer : map.layers) {
        layer.codes.for_each_row(whole(map.size), [&](Point first, std::span<const uint8_t> row) {
            for (int x = 0; x < std::ssize(row); ++x) lay(first + Point{x, 0}, kinds[row[x]]);
        });
        for (const MapObject& object : layer.objects) {
            const Kind* const kind = finder.of_object(layer, object);
            if (kind == nullptr) continue;
            const Role role = kind->role == Role::none ? Role::collect : kind->role;
            for_each_point(cells_of_object(map, object, map.look_of(layer).offset, role), [&](Point p) {
                // One with no role changes nothing, but a typed level can show it.
                if (kind->role == Role::none && kinds[level.grid[p]].role == Role::none) level.grid[p] = kind->code;
                lay(p, *kind);
            });
        }
    }
    return level;
}

void keep_played(Map& map) {
    const Level level = played_level(map);
    Map kept = map_of(level.beneath, map.size, map.name);
    const std::array<Kind, max_kinds> kinds = map.legend->by_code();
    std::vector<Footprint> objects;
    Grid& cells = kept.layers[0].codes.edit();
    for_each_point(cells.bounds(), [&](Point p) {
        if (level.grid[p] == cells[p]) return;
        // A cell holds one kind, so a thing on a ladder stays an object.
        if (kinds[cells[p]].role == Role::none)
            cells[p] = level.grid[p];
        else
            objects.push_back({kinds[level.grid[p]].name, rect_at(p, {1, 1})});
    });
    const KindFinder finder(map, *map.legend);
    for (const Layer& layer : map.layers)
        for (const MapObject& object : layer.objects)
            if (const Rect under = cells_under(map, object, map.look_of(layer).offset);
                finder.of_object(layer, object) == nullptr && !under.empty() && !kind_or_name(map, object).empty())
                objects.push_back({kind_or_name(map, object), under});
    add_footprints(kept, objects);
    kept.where = map.where;
    kept.legend = map.legend;
    kept.properties = map.properties;
    kept.unread = map.unread;
    kept.unread.add_if(map.has_tiles, "its tiles");
    map = std::move(kept);
}

}  // namespace gk
