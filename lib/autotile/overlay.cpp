#include "autotile/overlay.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "image/resample.hpp"
#include "map/footprint.hpp"
#include "map/losses.hpp"

namespace gk {
namespace {

struct NamedTerrain {
    const TerrainSet* set = nullptr;
    int number = 0;
};

bool has_tile_of(const TerrainSet& set, const std::set<uint8_t>& terrains) {
    return std::ranges::any_of(set.tiles,
                               [&](const WangTile& tile) { return terrains_on(tile, set.type) == terrains; });
}

/// A set of one terrain answers to its own name too.
NamedTerrain find_terrain(const Tileset& tileset, const std::string& name, bool over_nothing) {
    for (const bool by_set : {false, true})
        for (const TerrainSet& set : tileset.terrain_sets) {
            const bool is_it = set.terrains.size() == 1 && lowercase(set.name) == lowercase(name);
            const auto number = static_cast<uint8_t>(by_set ? int{is_it} : number_of(set, name).value_or(0));
            const uint8_t nothing = number_of_nothing(set);
            if (number > 0 && has_tile_of(set, {number, over_nothing ? nothing : number})) return {&set, number};
        }
    return {};
}

/// Whether one set has them all, and has tiles where the first two meet.
bool share_a_set(const Tileset& tileset, const std::vector<std::string>& names) {
    return std::ranges::any_of(tileset.terrain_sets, [&](const TerrainSet& set) {
        const auto number = [&](size_t i) { return static_cast<uint8_t>(number_of(set, names[i]).value()); };
        const size_t first = names.size() > 2 && names[0] == no_terrain ? 1 : 0;
        return std::ranges::all_of(names, [&](const std::string& name) { return number_of(set, name).has_value(); }) &&
               has_tile_of(set, {number(first), number(first + 1)});
    });
}

std::string ground_of(const Tileset& tileset) {
    for (const auto& [id, tile] : tileset.tiles)
        if (const Property* const ground = find_property(tile.properties, ground_property)) return ground->text;
    return std::string(no_terrain);
}

std::vector<std::string> usual_names(const Tileset& tileset) {
    std::vector<std::string> names;
    if (is_overlay(tileset)) names.push_back(ground_of(tileset));
    for (const TerrainSet& set : tileset.terrain_sets) {
        if (is_overlay(tileset) && set.terrains.size() != 1) break;
        for (int number = 1; number <= std::ssize(set.terrains); ++number) names.push_back(terrain_label(set, number));
        if (!is_overlay(tileset)) break;
    }
    return names;
}

bool hides_all(const Tileset& tileset, int id) {
    const auto is_opaque = [&](int tile) {
        if (!tileset.has_tile(tile)) return false;
        const Image image = tileset.image_of(tile);
        return image.size() == tileset.tile_size &&
               std::ranges::all_of(image.values(), [](Color c) { return c.a == 255; });
    };
    return is_opaque(id) && std::ranges::all_of(tileset.info(id).animation, is_opaque, &AnimationStep::tile);
}

/// A terrain runs on under a later one wherever the two meet, at a side or at a corner with nothing lower round it.
bool reaches(const Grid& codes, Point p, int terrain) {
    if (codes[p] <= terrain) return codes[p] == terrain;
    const auto at = [&](int direction) { return codes[codes.size().nearest(p + neighbors8[direction & 7])]; };
    for (int d = 0; d < 8; d += 2)
        if (at(d) == terrain || std::min({at(d), at(d + 1), at(d + 2)}) == terrain) return true;
    return false;
}

Grid reached_cells(const Grid& codes, int terrain, bool has_shore) {
    const bool runs_under_all = terrain == 0 || (terrain == 1 && has_shore);
    return make_plane(codes.size(), [&](Point p) -> uint8_t {
        return (runs_under_all ? codes[p] >= terrain : reaches(codes, p, terrain)) ? 1 : 0;
    });
}

std::optional<uint8_t> code_of(const Layer& layer) {
    const auto code = parse_number<uint8_t>(property(layer.properties, code_property));
    return code && *code < max_terrains ? code : std::nullopt;
}

}  // namespace

std::optional<Overlay> Overlay::of(const Tileset& tileset, std::vector<std::string> names) {
    if (names.empty()) names = usual_names(tileset);
    if (!is_overlay(tileset) && (names.size() < 2 || share_a_set(tileset, names))) return std::nullopt;
    const auto lacks = [&](const std::string& name) -> std::optional<Overlay> {
        if (!is_overlay(tileset)) return std::nullopt;
        fail(tileset.where, "no terrain set is named '{}'; the overlay has {}, of which the first can only be lowest",
             name, join(usual_names(tileset), ","));
    };
    if (names.size() < 2 || names.size() > max_terrains) {
        if (!is_overlay(tileset)) return std::nullopt;
        fail(tileset.where, "a map needs 2 to {} terrains but this gives {}; name them with --terrains", max_terrains,
             names.size());
    }
    Overlay overlay;
    overlay.legend_ = terrain_legend(static_cast<int>(names.size()));
    overlay.opaque_.resize(tileset.id_count() + 1);
    for (Kind& kind : overlay.legend_.kinds) {
        kind.name = names[kind.code];
        if (std::ranges::count(names, kind.name) > 1) fail(tileset.where, "--terrains names '{}' twice", kind.name);
        const auto [set, number] = find_terrain(tileset, kind.name, kind.code > 0);
        if (set == nullptr && kind.code > 0) return lacks(kind.name);
        if (set == nullptr) continue;
        kind.color = set->terrains[number - 1].color.with_alpha(255);
        if (kind.code > 0) overlay.sets_.emplace_back(tileset, *set, std::vector<int>{number_of_nothing(*set), number});
        if (kind.code == 1) overlay.has_shore_ = find_property(set->properties, shore_property) != nullptr;
        for (const WangTile& tile : set->tiles) {
            if (!tileset.has_tile(tile.tile)) continue;
            overlay.opaque_[tile.tile + 1] = hides_all(tileset, tile.tile);
            if (kind.code == 0 && terrains_on(tile, set->type) == std::set{static_cast<uint8_t>(number)})
                overlay.covered_ground_.push_back(
                    {static_cast<Gid>(tile.tile + 1), weight_of(tileset.info(tile.tile))});
        }
    }
    for (const auto& [id, tile] : tileset.tiles) {
        if (const auto twin = parse_number<int>(property(tile.properties, buried_property));
            twin && tileset.has_tile(*twin))
            overlay.buried_[id + 1] = *twin + 1;
        if (lowercase(property(tile.properties, ground_property)) != lowercase(names[0]) || !tileset.has_tile(id))
            continue;
        (tile.shapes ? overlay.open_ground_ : overlay.covered_ground_)
            .push_back({static_cast<Gid>(id + 1), weight_of(tile)});
        overlay.legend_.kinds[0].color = average_color(tileset.pixels_of(id), tileset.area_of(id)).with_alpha(255);
    }
    if (overlay.covered_ground_.empty()) overlay.covered_ground_ = overlay.open_ground_;
    if (overlay.open_ground_.empty()) overlay.open_ground_ = overlay.covered_ground_;
    if (overlay.open_ground_.empty() && names[0] != no_terrain) return lacks(names[0]);
    return overlay;
}

std::vector<Layer> Overlay::layers_for(const Layer& coded, Size size, bool is_lowest, const Placing& placing) const {
    const auto shared = std::make_shared<const Overlay>(*this);
    std::vector<Layer> layers;
    for (int terrain = is_lowest && !open_ground_.empty() ? 0 : 1; terrain < std::ssize(legend_.kinds); ++terrain) {
        Layer& layer = layers.emplace_back(coded);
        layer.name = legend_.kinds[terrain].name;
        set_property(layer.properties, {code_property, std::to_string(terrain), "int"});
        layer.tiles = {whole(size),
                       [=, codes = coded.codes](Rect area) { return shared->tiles(terrain, codes, area, placing); }};
    }
    return layers;
}

Plane<Gid> Overlay::all_tiles(int terrain, const Grid& codes, Rect held, Rect area, const Placing& placing) const {
    return autotiler(terrain).tiles({reached_cells(codes, terrain, has_shore_), held.origin()}, area, placing);
}

Cells<uint8_t> Overlay::reach(int terrain, const Cells<uint8_t>& codes) const {
    return {codes.area(), [=, has_shore = has_shore_](Rect area) {
                const Rect held = intersect(area.grown(1), codes.area());
                return reached_cells(codes.in(held), terrain, has_shore)
                    .crop(rect_at(area.origin() - held.origin(), area.size()));
            }};
}

Gid Overlay::buried(Gid tile) const {
    const auto twin = buried_.find(tile & gid::number);
    return twin == buried_.end() ? tile : twin->second | (tile & ~gid::number);
}

Plane<Gid> Overlay::tiles(int terrain, const Cells<uint8_t>& codes, Rect area, const Placing& placing) const {
    const Rect held = intersect(area.grown(2), codes.area());
    const Grid near = codes.in(held);
    const auto code_at = [&](Point p) { return near[p + area.origin() - held.origin()]; };
    Plane<Gid> shown =
        terrain > 0 ? all_tiles(terrain, near, held, area, placing)
                    : make_plane(area.size(), [&](Point p) { return pick(open_ground_, placing, area.origin() + p); });
    for_each_point(shown.bounds(), [&](Point p) {
        if (code_at(p) >= legend_.kinds.size())
            fail(placing.where.cell(area.origin() + p), "code {} has no terrain; the tileset gives {}", code_at(p),
                 legend_.kinds.size());
    });
    for (int above = terrain + 1; above < std::ssize(legend_.kinds); ++above) {
        const Plane<Gid> cover = all_tiles(above, near, held, area, placing);
        for_each_point(shown.bounds(), [&](Point p) {
            if (cover[p] == 0 || shown[p] == 0) return;
            if (opaque_[cover[p] & gid::number])
                shown[p] = 0;
            else if (terrain == 0)
                shown[p] = pick(covered_ground_, placing, area.origin() + p);
            else
                shown[p] = buried(shown[p]);
        });
    }
    return shown;
}

bool has_overlay_layers(const Map& map) {
    return map.has_tiles &&
           std::ranges::any_of(map.cell_layers(), [](const Layer* one) { return code_of(*one).has_value(); });
}

Cells<uint8_t> top_terrains_of(const Map& map) {
    std::vector<std::pair<uint8_t, Cells<Gid>>> layers;
    for (const Layer* const layer : map.cell_layers())
        if (const auto code = code_of(*layer)) layers.emplace_back(*code, layer->tiles);
    return {whole(map.size), [layers](Rect area) {
                Grid top(area.size());
                for (const auto& layer : layers)
                    layer.second.for_each_row(area, [&](Point first, std::span<const Gid> row) {
                        for (int x = 0; x < std::ssize(row); ++x)
                            if (row[x] != 0) top[first - area.origin() + Point{x, 0}] = layer.first;
                    });
                return top;
            }};
}

std::optional<Grid> top_terrains(const Map& map) {
    if (!has_overlay_layers(map)) return std::nullopt;
    return top_terrains_of(map).in(whole(limit::whole_map.check(map.where, map.size)));
}

std::vector<std::string> layered_terrains(const Map& map) {
    std::vector<std::string> names(2, std::string(no_terrain));
    for (const Layer& layer : map.layers) {
        const std::optional<uint8_t> code = code_of(layer);
        if (!code) continue;
        while (names.size() <= *code) names.push_back(fmt::format("terrain {}", names.size()));
        names[*code] = layer.name;
    }
    return names;
}

void flatten_overlay(Map& map) {
    const auto has_code = [](const Layer* layer) { return code_of(*layer).has_value(); };
    std::optional<Grid> top = std::ranges::all_of(map.cell_layers(), has_code) ? top_terrains(map) : std::nullopt;
    if (!top) return;
    const std::vector<std::string> names = layered_terrains(map);
    Legend legend = terrain_legend(static_cast<int>(names.size()));
    for (Kind& kind : legend.kinds) kind.name = names[kind.code];
    Map flat = map_of(std::move(*top), map.size, map.name);
    add_footprints(flat, footprints_of(map));
    flat.where = map.where;
    flat.legend = std::make_shared<const Legend>(std::move(legend));
    flat.properties = map.properties;
    flat.region_start = map.region_start;
    for (Layer& layer : map.layers) remove_property(layer.properties, code_property);
    flat.unread = beyond_codes(map);
    flat.unread.add(map.unread);
    map = std::move(flat);
}

}  // namespace gk
