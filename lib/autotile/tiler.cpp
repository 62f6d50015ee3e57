#include "autotile/tiler.hpp"

#include "autotile/overworld_rules.hpp"
#include "base/text.hpp"
#include "level/flood.hpp"
#include "map/footprint.hpp"

namespace gk {
namespace {

/// A terrain set has no tile for stairs, so they become objects.
void mark_stairs(Map& map) {
    const Grid cells = level_of(map).grid;
    std::vector<Footprint> stairs;
    for (const auto& [code, kind] :
         {std::pair(dungeon::stairs_up, "stairs_up"), std::pair(dungeon::stairs_down, "stairs_down")})
        for (const Point cell : find_cells(cells, code)) stairs.push_back({kind, rect_at(cell, {1, 1})});
    add_footprints(map, stairs);
}

}  // namespace

Tiler::Tiler(Tileset tileset, const std::vector<std::string>& terrains) : Tiler(std::move(tileset)) {
    if (std::optional<Overlay> overlay = Overlay::of(*tileset_, terrains))
        overlay_ = std::make_shared<const Overlay>(std::move(*overlay));
    else
        autotiler_ = std::make_shared<const Autotiler>(*tileset_, terrains);
}

Tiler Tiler::for_dungeon(Tileset tileset, const std::vector<std::string>& floor_and_wall) {
    if (!floor_and_wall.empty() && floor_and_wall.size() != 2)
        fail_usage("--terrains: a dungeon takes two names, FLOOR,WALL");
    std::vector<std::string> names = floor_and_wall;
    std::vector<std::string> in_order;
    if (names.empty() || is_from_tilegen(tileset)) {
        const Tiler usual(tileset, {});
        for (const Kind& kind : usual.terrains()->kinds) in_order.push_back(kind.name);
    }
    if (names.empty()) {
        names = {in_order[0], in_order[1]};
        if (lowercase(names[0]).starts_with("wall") || lowercase(names[1]).starts_with("floor"))
            std::swap(names[0], names[1]);
    }
    const bool is_wall_lower = std::ranges::find(in_order, names[1]) < std::ranges::find(in_order, names[0]);
    if (is_wall_lower) std::swap(names[0], names[1]);
    Tiler tiler(std::move(tileset), names);
    if (tiler.coast_type() == SetType::corner)
        fail(tiler.tileset().where,
             "corner tiles can't show a dungeon's walls and passages, which are one cell thick; use a set of 47 tiles");
    tiler.wall_ = is_wall_lower ? 0 : 1;
    return tiler;
}

const Legend* Tiler::terrains() const {
    if (wall_ || (!overlay_ && !autotiler_)) return nullptr;
    return overlay_ ? &overlay_->legend() : &autotiler_->legend();
}

void Tiler::describe(Map& map) const {
    if (terrains() == nullptr) return;
    if (overlay_) set_property(map.properties, {overlay_property, "true"});
    if (const Property* const solid = find_property(tileset_->properties, solid_property))
        set_property(map.properties, *solid);
}

bool Tiler::is_solid(uint8_t terrain) const {
    const std::string solid = property(tileset_->properties, solid_property);
    return !solid.empty() && std::ranges::count(split(solid, ','), terrains()->kinds[terrain].name) > 0;
}

const Choices* Tiler::find(const Grid& bordered, Point p) const {
    if (!overlay_) return autotiler_->find(bordered, p);
    const uint8_t own = std::max<uint8_t>(1, bordered[p]);
    const Grid around = bordered.crop(rect_at(p, {1, 1}).grown(1));
    return overlay_->autotiler(own).find(where_cells(around, [&](uint8_t code) { return code >= own; }), {1, 1});
}

Tiler Tiler::for_legend(const Legend& legend, Tileset tileset) {
    if (legend.game == Game::dungeon && is_from_tilegen(tileset)) return for_dungeon(std::move(tileset), {});
    if (legend.game != Game::terrain && (legend.game != Game::none || tileset.terrain_sets.empty()))
        return Tiler(std::move(tileset));
    std::vector<std::string> names(legend.kinds.size());
    std::ranges::transform(legend.kinds, names.begin(), &Kind::name);
    const auto has_all = [&](const TerrainSet& set) {
        return std::ranges::all_of(names, [&](const std::string& name) {
            return name == no_terrain || std::ranges::count(set.terrains, name, &Terrain::name) > 0;
        });
    };
    const auto is_offered = [&](const std::string& name) {
        const auto is_ground = [&](const auto& entry) {
            return property(entry.second.properties, ground_property) == name;
        };
        return std::ranges::any_of(tileset.terrain_sets,
                                   [&](const TerrainSet& set) { return number_of(set, name).has_value(); }) ||
               (name == names[0] && std::ranges::any_of(tileset.tiles, is_ground));
    };
    if (std::ranges::none_of(tileset.terrain_sets, has_all) &&
        !(std::ranges::all_of(names, is_offered) && Overlay::of(tileset, names)))
        names.clear();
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

std::vector<Layer> Tiler::dress_layer(Layer layer, Size size, bool is_lowest, const Placing& placing) const {
    const Cells<uint8_t> codes = layer.codes;
    if (wall_) {
        const auto terrain_of = [wall = *wall_](uint8_t cell) { return dungeon::is_open(cell) == (wall == 0); };
        layer.codes = {codes.area(), [=](Rect area) { return where_cells(codes.in(area), terrain_of); }};
    }
    if (!overlay_)
        layer.tiles = {whole(size), [tiler = *this, shown = layer.codes, placing, is_lowest](Rect area) {
                           return tiler.autotiler_
                                      ? tiler.autotiler_->tiles(shown, area, placing)
                                      : tiler.tiles_by_code(shown.in(area), is_lowest, area.origin(), placing.where);
                       }};
    std::vector<Layer> layers = overlay_ ? overlay_->layers_for(layer, size, is_lowest, placing) : std::vector{layer};
    for (Layer& one : layers) one.codes = codes;
    return layers;
}

Map Tiler::dress(Map map) const {
    if (is_overworld(map) && (overlay_ || autotiler_))
        fail(map.where,
             "an overworld's tiles follow from its recipe; pass the tileset to 'worldgen overworld' instead");
    if (wall_) {
        mark_stairs(map);
        set_property(map.properties,
                     {solid_property, (overlay_ ? overlay_->legend() : autotiler_->legend()).kinds[*wall_].name});
    }
    const Placing placing{seed_from_text(property(map.properties, "seed")), map.region_start, map.where};
    const Spot before = spot_of(std::exchange(map.tile_size, tileset_->tile_size));
    const auto rescaled = [&](Spot spot) {
        return Spot{spot.x / before.x * map.tile_size.width, spot.y / before.y * map.tile_size.height};
    };
    bool is_lowest = true;
    for (Layer& layer : std::exchange(map.layers, {})) {
        for (MapObject& object : layer.objects) {
            object.place = rescaled(object.place);
            object.extent = rescaled(object.extent);
        }
        if (layer.type != Layer::of_cells)
            map.layers.push_back(std::move(layer));
        else
            std::ranges::move(dress_layer(std::move(layer), map.size, std::exchange(is_lowest, false), placing),
                              std::back_inserter(map.layers));
    }
    for (size_t i = 0; overlay_ && i < map.layers.size(); ++i) map.layers[i].id = static_cast<int>(i) + 1;
    map.has_tiles = true;
    map.tilesets = {{1, tileset_}};
    return map;
}

}  // namespace gk
