#include "map/losses.hpp"

#include <cmath>

#include "map/footprint.hpp"

namespace gk {
namespace {

bool has_class(const Properties& extras) {
    return !property(extras, "class").empty();
}

void note_types(const Properties& properties, Losses& losses) {
    for (const Property& one : properties) {
        losses.add_if(one.type != "string", "the types of properties");
        if (!one.members.empty()) losses.add(fmt::format("the members of '{:.40}'", one.name));
        losses.add_if((one.name + one.text).find('\0') != std::string::npos, "a property's text after a NUL");
    }
}

void note_tileset(const Tileset& tileset, Losses& losses) {
    const bool holds_legend = recorded_legend(tileset).has_value();
    losses.add_if(has_class(tileset.extras), "the tileset's class");
    for (const auto& [id, tile] : tileset.tiles) {
        const size_t ours =
            find_property(tile.properties, holds_legend ? "symbol" : island_property) == nullptr ? 0 : 1;
        losses.add_if(tile.shapes != nullptr, "tiles' collision shapes");
        losses.add_if(tile.properties.size() > ours, "tile properties");
        losses.add_if(!tile.kind.empty() && !holds_legend, "tile classes");
        losses.add_if(!tile.animation.empty(), "tile animations");
    }
    for (const TerrainSet& set : tileset.terrain_sets) {
        losses.add_if(!set.properties.empty(), "terrains' properties");
        for (const Terrain& terrain : set.terrains) {
            losses.add_if(!terrain.properties.empty(), "terrains' properties");
            losses.add_if(terrain.probability != 1, "terrains' probabilities");
        }
    }
}

void note_object(const Map& map, const MapObject& object, Spot offset, Losses& losses) {
    if (cells_under(map, object, offset).empty()) return losses.add("objects off the map");
    const auto is_whole = [&](Spot pixels) {
        return std::fmod(pixels.x, map.tile_size.width) == 0 && std::fmod(pixels.y, map.tile_size.height) == 0;
    };
    losses.add_if(!object.name.empty() && !kind_of(map, object).empty(), "object names");
    losses.add_if(object.outline != Outline::rectangle, "object shapes");
    losses.add_if(!is_whole(object.place) || !is_whole(object.extent), "objects' exact places");
    losses.add_if(object.degrees != 0, "object rotations");
    losses.add_if(object.tile != 0, "objects' tiles");
    losses.add_if(find_property(object.extras, "text") != nullptr, "text");
    losses.add_if(!object.visible, "which objects are hidden");
    losses.add_if(!object.properties.empty(), "object properties");
}

void note_tiles(const Map& map, const Layer& layer, Losses& losses) {
    Gid all = 0;
    bool outside = false;
    const bool overhangs = intersect(layer.tiles.area(), whole(map.size)) != layer.tiles.area();
    layer.tiles.for_each_row(layer.tiles.area(), [&](Point first, std::span<const Gid> row) {
        for (const Gid tile : row) all |= tile;
        for (int x = 0; overhangs && x < std::ssize(row); ++x)
            outside = outside || (row[x] != 0 && !map.size.contains(first + Point{x, 0}));
    });
    losses.add_if(all > gid::number, "flips");
    losses.add_if(outside, "tiles off the map");
}

/// A name tells nothing where a layer is the only one of its kind.
void note_layer_names(const Map& map, Losses& losses) {
    int cell_layers = 0;
    int object_layers = 0;
    bool named = false;
    for (const Layer& layer : map.layers) {
        object_layers += layer.objects.empty() ? 0 : 1;
        if (layer.type == Layer::of_cells && layer.name != layer_name(cell_layers++))
            named = named || !layer.name.empty();
    }
    losses.add_if((named && cell_layers > 1) || object_layers > 1, "layer names");
}

void note_layer(const Map& map, const Layer& layer, Losses& losses) {
    losses.add_if(layer.image != nullptr, "image layers");
    losses.add_if(layer.type == Layer::group, "groups");
    losses.add_if(layer.look.offset != Spot{}, "layer offsets");
    losses.add_if(!layer.look.visible, "which layers are hidden");
    losses.add_if(layer.look.factor() != Look{}.factor(), "layers' opacity and tint");
    losses.add_if(layer.mixing != Mixing::normal, "blend modes");
    losses.add_if(layer.look.parallax != Look{}.parallax, "parallax");
    losses.add_if(!layer.properties.empty(), "layer properties");
    losses.add_if(has_class(layer.extras), "layer classes");
    note_tiles(map, layer, losses);
    const Spot offset = map.look_of(layer).offset;
    for (const MapObject& object : layer.objects) note_object(map, object, offset, losses);
}

}  // namespace

Losses beyond_codes(const Map& map) {
    Losses losses;
    losses.add_if(map.place.has_value(), "its place in the world");
    if (!map.has_tiles) return losses;
    losses.add_if(map.lattice.orientation != Orientation::orthogonal, "its orientation");
    losses.add_if(map.coarse, "which tile each cell has");
    note_layer_names(map, losses);
    for (const Layer& layer : map.layers) note_layer(map, layer, losses);
    note_types(map.properties, losses);
    losses.add_if(has_class(map.extras), "the map's class");
    losses.add_if(map.infinite && map.infinite->first_cell != Point{}, "where the infinite map starts");
    losses.add_if(map.background.has_value(), "the background color");
    losses.add_if(map.tilesets.size() > 1, "which tileset each tile is from");
    for (const MapTileset& entry : map.tilesets) note_tileset(*entry.tileset, losses);
    return losses;
}

Losses beyond_cells(const Map& map) {
    constexpr std::array<std::string_view, 14> settings{"generator", "seed",       "size",    "preset",   "shape",
                                                        "land",      "region",     "scatter", "terrains", "style",
                                                        "floors",    "difficulty", "locks",   "border"};
    const bool generated = find_property(map.properties, "generator") != nullptr;
    Losses losses;
    for (const Layer& layer : map.layers) losses.add_if(!layer.objects.empty(), "objects");
    for (const Property& one : map.properties)
        losses.add_if(!generated || std::ranges::count(settings, one.name) == 0, "properties");
    return losses;
}

Losses lost_as_picture(const Map& map) {
    Losses losses;
    for (const Layer& layer : map.layers)
        for (const MapObject& object : layer.objects)
            losses.add_if(
                object.visible && find_property(object.extras, "text") != nullptr && map.look_of(layer).visible,
                "text");
    return losses;
}

Losses lost_as_tile_ids(const Map& map, bool has_empty_cells, bool has_tile_0) {
    Losses losses;
    losses.add_if(has_empty_cells && has_tile_0, "where tile 0 is (empty cells and tile 0 both become code 0)");
    const int numbered = map.spellings.size() > nibble_kinds ? max_kinds : nibble_kinds;
    if (std::ranges::any_of(map.spellings, [&](const Spelling& spelling) { return spelling.number >= numbered; }))
        losses.add(fmt::format("tile ids past {} (they take the free codes)", numbered - 1));
    return losses;
}

}  // namespace gk
