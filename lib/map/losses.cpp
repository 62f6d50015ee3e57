#include "map/losses.hpp"

#include <cmath>

namespace gk {
namespace {

void note_tileset(const Tileset& tileset, Losses& losses) {
    losses.add(tileset.unread);
    const bool holds_legend = recorded_legend(tileset).has_value();
    for (const auto& [id, tile] : tileset.tiles) {
        const size_t ours = tile.properties.count(holds_legend ? "symbol" : island_property);
        losses.add_if(tile.properties.size() > ours, "tile properties");
        losses.add_if(!tile.kind.empty() && !holds_legend, "tile classes");
        losses.add_if(!tile.animation.empty(), "tile animations");
    }
}

void note_object(const Map& map, const Layer& layer, const MapObject& object, Losses& losses) {
    if (map.cells_of(object, layer).empty()) return losses.add("objects off the map");
    const auto is_whole = [](double pixels, int cell) { return std::fmod(pixels, cell) == 0; };
    const auto [across, down] = map.tile_size;
    losses.add_if(!object.name.empty() && !object.kind.empty(), "object names");
    losses.add_if(object.outline != Outline::rectangle, "object shapes");
    losses.add_if(!is_whole(object.x, across) || !is_whole(object.y, down) || !is_whole(object.width, across) ||
                      !is_whole(object.height, down),
                  "objects' exact places");
    losses.add_if(object.degrees != 0, "object rotations");
    losses.add_if(object.tile != 0, "objects' tiles");
    losses.add_if(object.is_text, "text");
    losses.add_if(!object.visible, "which objects are hidden");
}

void note_tiles(const Map& map, const Layer& layer, Losses& losses) {
    bool flipped = false;
    bool outside = false;
    for_each_point(layer.tiles.bounds(), [&](Point p) {
        flipped = flipped || layer.tiles[p] > gid::number;
        outside = outside || (layer.tiles[p] != 0 && !map.size.contains(layer.origin + p));
    });
    losses.add_if(flipped, "flips");
    losses.add_if(outside, "tiles off the map");
}

/// A name tells nothing where a layer is the only one of its kind.
void note_layer_names(const Map& map, Losses& losses) {
    int tile_layers = 0;
    int object_layers = 0;
    bool named = false;
    for (const Layer& layer : map.layers) {
        object_layers += layer.objects.empty() ? 0 : 1;
        if (layer.tiles.width() > 0 && layer.name != layer_name(tile_layers++)) named = named || !layer.name.empty();
    }
    losses.add_if((named && tile_layers > 1) || object_layers > 1, "layer names");
}

}  // namespace

std::string layer_name(int index) {
    return index == 0 ? "ground" : fmt::format("layer {}", index + 1);
}

Losses lost_as_level(const Map& map) {
    Losses losses;
    note_layer_names(map, losses);
    for (const Layer& layer : map.layers) {
        losses.add_if(layer.image.width() > 0, "image layers");
        losses.add_if(layer.offset != Point{}, "layer offsets");
        losses.add_if(!layer.visible, "which layers are hidden");
        losses.add_if(layer.opacity != 255 || layer.tint != Layer{}.tint, "layers' opacity and tint");
        note_tiles(map, layer, losses);
        for (const MapObject& object : layer.objects) note_object(map, layer, object, losses);
    }
    losses.add(map.unread);
    const auto has_nul = [](const auto& entry) { return (entry.first + entry.second).find('\0') != std::string::npos; };
    losses.add_if(std::ranges::any_of(map.properties, has_nul), "a property's text after a NUL");
    losses.add_if(map.background.has_value(), "the background color");
    losses.add_if(map.tilesets.size() > 1, "which tileset each tile is from");
    for (const MapTileset& entry : map.tilesets) note_tileset(entry.tileset, losses);
    return losses;
}

Losses lost_as_picture(const Map& map) {
    Losses losses;
    for (const Layer& layer : map.layers)
        for (const MapObject& object : layer.objects)
            losses.add_if(layer.visible && object.visible && object.is_text, "text");
    return losses;
}

}  // namespace gk
