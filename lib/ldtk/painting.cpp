#include "ldtk/painting.hpp"

#include "autotile/overlay.hpp"
#include "base/text.hpp"
#include "ldtk/marks.hpp"

namespace gk::ldtk {
namespace {

Cells<Gid> counted_from_1(const Cells<Gid>& tiles, int first_gid) {
    if (first_gid == 1) return tiles;
    return {tiles.area(), [=](Rect area) {
                Plane<Gid> part = tiles.in(area);
                for (Gid& tile : part.values()) tile -= tile == 0 ? 0 : first_gid - 1;
                return part;
            }};
}

/// `by_tile` has the code of each tile number, or -1. Nothing if a cell's tile has none.
std::optional<Grid> codes_of(const Cells<Gid>& tiles, Size size, const std::vector<int>& by_tile) {
    Grid codes(size);
    bool is_known = true;
    tiles.for_each_row(whole(size), [&](Point first, std::span<const Gid> row) {
        std::ranges::transform(row, &codes[first], [&](Gid tile) {
            const int code = (tile & gid::number) < by_tile.size() ? by_tile[tile & gid::number] : -1;
            is_known = is_known && code >= 0;
            return static_cast<uint8_t>(code);
        });
    });
    return is_known ? std::optional(std::move(codes)) : std::nullopt;
}

/// Whether each cell has a tile that `autotiler` might give it, or that `passes`. A region of a larger world has
/// neighbors that we don't know, so the outermost cells may have any.
template <class Passes>
bool follows(const Autotiler& autotiler, const Cells<uint8_t>& codes, const Cells<Gid>& tiles, Size size,
             Passes passes) {
    const Rect inner = whole(size).grown(-1);
    for (int top = 0; top < size.height; top += 64) {
        const Rect strip = intersect(whole(size), {0, top, size.width, 64});
        const Grid bordered = with_border(codes, strip);
        const Plane<Mask> masks = neighbor_masks(bordered);
        const Plane<Gid> shown = tiles.in(strip);
        std::array<const Choices*, max_kinds> inland{};
        bool is_sound = true;
        for_each_point(shown.bounds(), [&](Point p) {
            const Choices*& plain = inland[bordered[p + Point{1, 1}]];
            const Choices* const choices =
                masks[p] == Mask::all && plain != nullptr ? plain : autotiler.find(bordered, p + Point{1, 1});
            if (masks[p] == Mask::all) plain = choices;
            const auto is_it = [&](const Choice& one) { return one.tile == shown[p] || passes(shown[p], one.tile); };
            if (choices == nullptr || (std::ranges::none_of(*choices, is_it) && inner.contains(p + strip.origin())))
                is_sound = false;
        });
        if (!is_sound) return false;
    }
    return true;
}

std::vector<int> terrains_by_tile(const Autotiler& autotiler, const Tileset& tileset) {
    std::vector<int> codes(tileset.id_count() + 1, -1);
    for (const auto& [tile, code] : autotiler.owners()) codes[tile] = code;
    return codes;
}

/// The terrains that the map may have been made from, lowest first. An empty list stands for the tileset's usual ones.
std::vector<std::vector<std::string>> likely_terrains(const Map& map, const Tileset& tileset) {
    const std::string named = property(map.properties, "terrains");
    const std::vector<std::string_view> names = split(named, ',');
    std::vector<std::vector<std::string>> lists{{names.begin(), names.end()}, {}};
    const std::string wall = property(map.properties, solid_property);
    for (const TerrainSet& set : tileset.terrain_sets)
        for (const Terrain& floor : set.terrains)
            if (!wall.empty() && number_of(set, wall))
                lists.insert(lists.end(), {{floor.name, wall}, {wall, floor.name}});
    return lists;
}

Cells<Gid> without_code_0(const Cells<Gid>& tiles, const Cells<uint8_t>& codes) {
    return {codes.area(), [=](Rect area) {
                Plane<Gid> part = tiles.in(area);
                const Grid own = codes.in(area);
                for_each_point(part.bounds(), [&](Point p) { part[p] = own[p] == 0 ? 0 : part[p]; });
                return part;
            }};
}

std::optional<Painting> as_terrain(const Map& map, const Cells<Gid>& tiles, const Tileset& tileset) {
    for (const std::vector<std::string>& names : likely_terrains(map, tileset)) {
        std::optional<Autotiler> autotiler;
        try {
            autotiler.emplace(tileset, names);
        } catch (const Error&) {
            continue;
        }
        std::optional<Grid> grid = codes_of(tiles, map.size, terrains_by_tile(*autotiler, tileset));
        if (!grid) continue;
        const Cells<uint8_t> codes(std::move(*grid));
        if (!follows(*autotiler, codes, tiles, map.size, [](Gid /*shown*/, Gid /*given*/) { return false; })) continue;
        const bool is_on_nothing = autotiler->legend().kinds[0].name == no_terrain;
        return Painting{terrain_brush(*autotiler), codes, is_on_nothing ? without_code_0(tiles, codes) : tiles};
    }
    return std::nullopt;
}

/// Where a later terrain hides this one, ours has no tile. The rules would put one there, so it is given one.
std::optional<Painting> as_overlay(const Map& map, const Cells<Gid>& tiles, const Tileset& tileset, int terrain) try {
    std::optional<Overlay> found = Overlay::of(tileset, layered_terrains(map));
    if (!found || terrain >= std::ssize(found->legend().kinds)) return std::nullopt;
    const auto overlay = std::make_shared<const Overlay>(std::move(*found));
    const bool is_fresh = is_fresh_overlay(map);
    const Cells<uint8_t> codes = overlay->reach(terrain, is_fresh ? map.codes() : top_terrains(map).value());
    const Kind& kind = overlay->legend().kinds[terrain];
    Choices ground = overlay->ground();
    if (!is_fresh) std::ranges::copy(overlay->open_ground(), std::back_inserter(ground));
    Brush brush{{{1, kind.name, kind.color, {plain_rule(1, ground)}}}};
    if (terrain > 0) brush.values[0].rules = terrain_brush(overlay->autotiler(terrain)).values.back().rules;
    brush.tags = {overlay_tag + std::to_string(terrain)};

    const auto is_hidden = [&](Gid shown, Gid given) { return shown == 0 || shown == overlay->buried(given); };
    if (!is_fresh && terrain > 0 && !follows(overlay->autotiler(terrain), codes, tiles, map.size, is_hidden))
        return std::nullopt;
    const Placing placing{seed_from_text(property(map.properties, "seed")), map.region_start, map.where};
    const auto make = [=](Rect area) {
        Plane<Gid> all =
            terrain > 0
                ? overlay->autotiler(terrain).tiles(codes, area, placing)
                : make_plane(area.size(), [&](Point p) { return pick(overlay->ground(), placing, area.origin() + p); });
        if (is_fresh) return all;
        const Plane<Gid> own = tiles.in(area);
        for_each_point(all.bounds(),
                       [&](Point p) { all[p] = own[p] == 0 || own[p] == overlay->buried(all[p]) ? all[p] : own[p]; });
        return all;
    };
    return Painting{brush, codes, {whole(map.size), make}};
} catch (const Error&) {
    return std::nullopt;
}

std::optional<Painting> as_codes(const Map& map, const Cells<Gid>& tiles, const Tileset& tileset) {
    const std::optional<Legend> recorded = recorded_legend(tileset);
    if (!recorded && (!map.legend || map.coarse || map.legend->game == Game::none)) return std::nullopt;
    const Legend& legend = recorded ? *recorded : *map.legend;
    std::vector<int> by_tile(max_kinds + 1, -1);
    by_tile[0] = 0;
    for (const Kind& kind : legend.kinds) by_tile[kind.code + 1] = kind.code;
    std::optional<Grid> codes = codes_of(tiles, map.size, by_tile);
    if (!codes) return std::nullopt;
    const bool is_flat = recorded &&
                         find_property(tileset.info(legend.kinds[0].code).properties, "symbol") != nullptr &&
                         tileset.path.empty();
    if (is_flat) return Painting{plain_brush(legend), std::move(*codes)};
    return Painting{brush_by_code(legend, tileset), std::move(*codes), tiles};
}

}  // namespace

bool is_fresh_overlay(const Map& map) {
    return has_overlay_layers(map) && map.legend && map.legend->game == Game::terrain &&
           !map.cell_layers()[0]->tiles.is_held();
}

std::optional<Painting> painting_of(const Map& map, const Layer& layer, const MapTileset& entry) {
    const Tileset& tileset = *entry.tileset;
    const Cells<Gid> tiles = counted_from_1(layer.tiles, entry.first_gid);
    if (tileset.terrain_sets.empty()) return as_codes(map, tiles, tileset);
    if (const auto terrain = parse_number<uint8_t>(property(layer.properties, code_property)))
        return as_overlay(map, tiles, tileset, *terrain);
    return as_terrain(map, tiles, tileset);
}

}  // namespace gk::ldtk
