#include "ldtk/level_reader.hpp"

#include "base/limits.hpp"
#include "ldtk/tile_stacks.hpp"

namespace gk::ldtk {
namespace {

class LevelReader {
public:
    LevelReader(const JsonValue& level, const Definitions& definitions) : level_(level), definitions_(definitions) {}

    Map run() {
        const int cell = definitions_.cell;
        map_.where = level_.where();
        map_.size = limit::whole_map.check(map_.where, ceil_div(level_["pxWid"].integer(1, farthest), cell),
                                           ceil_div(level_["pxHei"].integer(1, farthest), cell));
        map_.tile_size = {cell, cell};
        map_.has_tiles = true;
        map_.properties = read_fields(level_, definitions_);
        if (const int depth = integer_or(level_, "worldDepth", -farthest, 0); depth != 0)
            map_.properties.push_back({"worldDepth", std::to_string(depth), "int"});
        if (const auto color = level_.find("__bgColor")) map_.background = color_in(*color);
        if (!string_or_empty(level_, "bgRelPath").empty()) add_backdrop();
        std::vector<JsonValue> layers = level_["layerInstances"].items();
        std::ranges::reverse(layers);
        for (const JsonValue& layer : layers) add_layer(layer);
        number_layers_and_objects(map_);
        return std::move(map_);
    }

private:
    void add_backdrop() {
        Layer layer{.type = Layer::of_image, .name = "background"};
        layer.image = definitions_.picture(level_["bgRelPath"], {}, layer.flaws);
        layer.repeats_across = layer.repeats_down = string_or_empty(level_, "bgPos") == "Repeat";
        const auto place = level_.find("__bgPos");
        if (place && !layer.repeats_across && layer.flaws.empty()) {
            const std::vector<JsonValue> crop = (*place)["cropRect"].items();
            if (crop.size() != 4) fail(place->where(), "expected four numbers in cropRect but found {}", crop.size());
            const auto side = [&](int i) { return std::clamp(nearest(crop[i].decimal()), 0, limit::image.side); };
            const Rect area{side(0), side(1), side(2), side(3)};
            const Spot scale = spot_in((*place)["scale"]);
            layer.look.offset = spot_in((*place)["topLeftPx"]);
            // Only an object can be cropped and stretched.
            if (scale != Spot{1, 1} || area != whole(layer.image->size)) {
                const Spot extent{area.width * scale.x, area.height * scale.y};
                backdrop_ = std::make_shared<const Tileset>(Tileset{layer.name, layer.image->size, layer.image});
                const MapObject picture{.place = layer.look.offset + Spot{0, extent.y},
                                        .extent = extent,
                                        .tile = numbers_.number_of(backdrop_, area)};
                layer = {.type = Layer::of_objects, .name = layer.name, .objects = {picture}};
            }
        }
        map_.layers.push_back(std::move(layer));
    }

    void add_layer(const JsonValue& json) {
        const LayerDefinition& definition = definitions_.layer(json["layerDefUid"]);
        Layer head{.name = definitions_.name_of(json, "layerDefUid")};
        head.look = {.visible = !json.find("visible") || json["visible"].boolean(),
                     .opacity = std::clamp(decimal_or(json, "__opacity", 1), 0.0, 1.0),
                     .parallax = definition.parallax};
        const Point offset{integer_or(json, "__pxTotalOffsetX", -farthest, 0),
                           integer_or(json, "__pxTotalOffsetY", -farthest, 0)};
        if (json["__type"].string() == "Entities") return add_entities(json, head, offset);
        const auto uid = json.find("__tilesetDefUid");
        const TilesetPtr tileset = uid ? definitions_.tileset(*uid) : nullptr;
        std::vector<Layer> parts;
        if (tileset)
            parts = unstack(read_tiles(json, definition, *tileset, offset), tileset, map_, numbers_, json.where());
        else
            map_.unread.add_if(!json.list("autoLayerTiles").empty() || !json.list("gridTiles").empty(),
                               "tiles from LDtk's own icons");
        const bool has_tiles = !parts.empty();
        if (has_tiles || !definition.values)
            add_parts(std::move(parts), head, definition.values ? head.name + " tiles" : head.name);
        if (!definition.values) return;
        head.look.visible = head.look.visible && !has_tiles;
        head.properties = definition.properties;
        check_room(json);
        head.tiles = read_values(json, definition, offset);
        map_.layers.push_back(std::move(head));
    }

    void check_room(const JsonValue& json) const {
        limit::check_layers(json.where(), std::ssize(map_.layers) + 1, map_.size);
    }

    /// Several go in a group.
    void add_parts(std::vector<Layer> parts, const Layer& head, const std::string& name) {
        if (parts.empty()) {
            check_room(level_);
            parts.push_back({.tiles = Plane<Gid>(map_.size)});
        }
        const int group = parts.size() > 1 ? static_cast<int>(map_.layers.size()) : -1;
        if (group >= 0) map_.layers.push_back({.type = Layer::group, .name = name, .look = head.look});
        for (size_t i = 0; i < parts.size(); ++i) {
            Layer& part = map_.layers.emplace_back(std::move(parts[i]));
            part.parent = group;
            part.name = group < 0 ? name : fmt::format("{} {}", name, i + 1);
            if (group >= 0) continue;
            const double opacity = part.look.opacity;
            part.look = head.look;
            part.look.opacity *= opacity;
        }
    }

    static std::vector<LaidTile> read_tiles(const JsonValue& json, const LayerDefinition& definition,
                                            const Tileset& tileset, Point offset) {
        const int spare = json["__gridSize"].integer(1, max_tile_side) - tileset.tile_size.width;
        std::vector<LaidTile> tiles;
        for (const char* const key : {"autoLayerTiles", "gridTiles"})
            for (const JsonValue& tile : json.list(key)) {
                const int flips = tile["f"].integer(0, 3);
                const Point source = nearest(spot_in(tile["src"]));
                if (std::min(source.x, source.y) < 0 || std::max(source.x, source.y) > limit::image.side)
                    fail(tile.where(), "src is {}, which is in no image", source);
                tiles.push_back({nearest(spot_in(tile["px"]) + definition.tile_pivot * spare) + offset, source,
                                 ((flips & 1) != 0 ? gid::flip_across : 0) | ((flips & 2) != 0 ? gid::flip_down : 0),
                                 static_cast<uint8_t>(nearest(std::clamp(decimal_or(tile, "a", 1), 0.0, 1.0) * 255))});
            }
        return tiles;
    }

    Plane<Gid> read_values(const JsonValue& json, const LayerDefinition& definition, Point offset) {
        const Size size{json["__cWid"].integer(0, limit::map.side), json["__cHei"].integer(0, limit::map.side)};
        const JsonValue list = json["intGridCsv"];
        std::vector<uint32_t> numbers = list.numbers();
        if (std::ssize(numbers) != size.area())
            fail(list.where(), "expected {} values for {} cells but found {}", size.area(), size, numbers.size());
        Plane<Gid> values(size, std::move(numbers));
        const Gid first = numbers_.first_of(definition.values);
        for_each_point(values.bounds(), [&](Point p) {
            if (values[p] == 0) return;
            if (values[p] > max_kinds ||
                !definition.values->tiles.contains(static_cast<int>(values[p]) - definition.shift))
                fail(list.where().cell(p), "the layer defines no value {}", values[p]);
            values[p] += first - definition.shift;
        });
        const int grid = json["__gridSize"].integer(1, max_tile_side);
        const int cell = definitions_.cell;
        return make_plane(map_.size, [&](Point p) {
            const Point middle = p * cell + Point{cell / 2, cell / 2} - offset;
            return values.value_or({floor_div(middle.x, grid), floor_div(middle.y, grid)}, 0);
        });
    }

    void add_entities(const JsonValue& json, Layer layer, Point offset) {
        layer.type = Layer::of_objects;
        layer.in_listed_order = true;
        for (const JsonValue& entity : json.list("entityInstances")) {
            MapObject& object = layer.objects.emplace_back();
            object.kind = definitions_.name_of(entity, "defUid");
            object.extent = spot_of(Size{entity["width"].integer(0, farthest), entity["height"].integer(0, farthest)});
            const Spot pivot = spot_in(entity["__pivot"]);
            object.place =
                spot_in(entity["px"]) + spot_of(offset) -
                Spot{std::clamp(pivot.x, 0.0, 1.0) * object.extent.x, std::clamp(pivot.y, 0.0, 1.0) * object.extent.y};
            if (const auto iid = entity.find("iid")) object.properties.push_back({"iid", iid->string()});
            Property tags{.name = "tags", .type = "list"};
            for (const JsonValue& tag : entity.list("__tags")) tags.members.push_back({"", tag.string()});
            if (!tags.members.empty()) object.properties.push_back(std::move(tags));
            for (Property& field : read_fields(entity, definitions_)) set_property(object.properties, std::move(field));
            const auto tile = entity.find("__tile");
            if (const TilesetPtr tileset = tile ? definitions_.tileset((*tile)["tilesetUid"]) : nullptr)
                object.tile = numbers_.number_of(tileset, area_in(*tile));
            if (object.tile != 0) object.place.y += object.extent.y;
        }
        map_.layers.push_back(std::move(layer));
    }

    const JsonValue& level_;
    const Definitions& definitions_;
    Map map_{};
    TileNumbers numbers_{map_};
    TilesetPtr backdrop_;
};

}  // namespace

Map read_level(const JsonValue& level, const Definitions& definitions) {
    return LevelReader(level, definitions).run();
}

}  // namespace gk::ldtk
