#include "godot/tile_set.hpp"

#include "godot/godot.hpp"
#include "map/footprint.hpp"
#include "render/tile_pose.hpp"

namespace gk {
namespace godot {
namespace {

constexpr int any_type = 0;

/// Its number among Godot's variants, going by how a value is spelled.
int type_of_value(std::string_view value) {
    if (value == "true" || value == "false") return 1;
    if (const size_t bracket = std::string_view("\"{[").find(value[0]); bracket != std::string_view::npos)
        return std::array{4, 27, 28}[bracket];
    return value.find('.') == std::string_view::npos ? 2 : 3;
}

std::string animation_lines(const AtlasTile& tile, const std::string& key) {
    if (tile.milliseconds.empty()) return "";
    std::string text = fmt::format("{0}/animation_columns = {1}\n{0}/animation_separation = {2}\n", key, tile.columns,
                                   vector_of(tile.gap));
    for (size_t frame = 0; frame < tile.milliseconds.size(); ++frame)
        text += fmt::format("{}/animation_frame_{}/duration = {}\n", key, frame,
                            float_of(tile.milliseconds[frame] / 1000.0));
    return text;
}

std::string flip_lines(Gid tile, const std::string& key) {
    std::string text;
    for (const auto& [bit, name] :
         {std::pair(gid::flip_across, "flip_h"), {gid::flip_down, "flip_v"}, {gid::transpose, "transpose"}})
        if ((tile & bit) != 0) text += fmt::format("{}/{} = true\n", key, name);
    return text;
}

/// Tiled's brush can't place an island, but Godot's can. As with any tile, a later variant is half as likely.
double probability_of(TileRef tile) {
    const TileInfo& info = tile.tileset->info(tile.id);
    const Property* const island = find_property(info.properties, island_property);
    if (info.probability != 0 || island == nullptr) return info.probability;
    const auto first = std::ranges::find_if(tile.tileset->tiles, [&](const auto& entry) {
        return property(entry.second.properties, island_property) == island->text;
    });
    return first->first == tile.id ? 1 : 0.5;
}

}  // namespace

TileSet::TileSet(const Map& map, const std::set<Gid>& used, std::function<bool(Gid)> is_solid, Resources& resources)
    : map_(map),
      is_solid_(std::move(is_solid)),
      resources_(resources),
      shape_(map),
      terrains_(shape_.kind, resources),
      by_number_(map.next_gid()) {
    std::map<const MapTileset*, std::set<Gid>> used_of;
    // Versions of Godot differ on whether a cell's flips move a tile's origin, so such tiles get alternatives.
    std::map<Gid, std::vector<Gid>> flipped;
    for (const Gid tile : used) {
        if (!map.find(tile).has_pixels()) continue;
        used_of[map.owner_of(tile)].insert(tile);
        if (tile > gid::number && is_shown_as_it_is(map, tile) &&
            (origin_of(tile) != Point{} || origin_of(tile & gid::number) != Point{}))
            flipped[tile & gid::number].push_back(tile);
    }
    for (const MapTileset& entry : map.tilesets) {
        terrains_.add(map, entry);
        for (const Atlas& atlas : atlases_of(map, entry, used_of[&entry], resources.can_house(), resources.lost))
            add_atlas(atlas, flipped);
    }
    lines_ = shape_.settings + (has_shapes_ ? "physics_layer_0/collision_layer = 1\n" : "") + terrains_.settings();
    std::vector<std::string> layers(data_layers_.size());
    for (const auto& [name, layer] : data_layers_)
        layers[layer.first] = fmt::format("custom_data_layer_{0}/name = {1}\ncustom_data_layer_{0}/type = {2}\n",
                                          layer.first, resources.quoted(name), layer.second);
    for (const std::string& layer : layers) lines_ += layer;
    for (size_t i = 0; i < sources_.size(); ++i) lines_ += fmt::format("sources/{} = {}\n", i, sources_[i]);
}

TileName TileSet::name_of_flipped(Gid tile) const {
    if (const auto found = by_flips_.find(tile); found != by_flips_.end()) return found->second;
    if ((tile & gid::number) >= by_number_.size()) return {};
    TileName name = by_number_[tile & gid::number];
    name.alternative = ((tile & gid::flip_across) != 0 ? 1 << 12 : 0) | ((tile & gid::flip_down) != 0 ? 1 << 13 : 0) |
                       ((tile & gid::transpose) != 0 ? 1 << 14 : 0);
    return name;
}

void TileSet::add_atlas(const Atlas& atlas, const std::map<Gid, std::vector<Gid>>& flipped) {
    if (sources_.size() == INT16_MAX) fail(map_.where, "Godot's cells can tell only {} images apart", INT16_MAX);
    std::string text = line("resource_name", resources_.quoted(map_.find(atlas.tiles[0].tile).tileset->name));
    text += line("texture", resources_.texture(atlas.picture)) + line("margins", vector_of(atlas.margin)) +
            line("separation", vector_of(Point{atlas.spacing, atlas.spacing})) +
            line("texture_region_size", vector_of(atlas.tile_size));
    for (const AtlasTile& tile : atlas.tiles) {
        TileName name{static_cast<uint16_t>(sources_.size()), static_cast<uint16_t>(tile.place.x),
                      static_cast<uint16_t>(tile.place.y)};
        (tile.tile > gid::number ? by_flips_[tile.tile] : by_number_[tile.tile]) = name;
        const std::string place = fmt::format("{}:{}", tile.place.x, tile.place.y);
        text += animation_lines(tile, place) + tile_lines(tile.tile, place + "/0");
        const auto others = flipped.find(tile.tile);
        if (others == flipped.end()) continue;
        for (const Gid other : others->second) {
            const std::string key = fmt::format("{}/{}", place, ++name.alternative);
            by_flips_[other] = name;
            text += tile_lines(other, key) + flip_lines(other, key);
        }
    }
    sources_.push_back(resources_.add_own("TileSetAtlasSource", text));
}

Point TileSet::origin_of(Gid tile) const {
    const Spot from_middle = shape_.foot + TilePose(map_, tile).middle;
    return {round_down(-from_middle.x), round_down(-from_middle.y)};
}

std::string TileSet::tile_lines(Gid tile, const std::string& key) {
    const TilePose pose(map_, tile);
    const TileInfo& info = pose.source.tileset->info(pose.source.id);
    const Point origin = origin_of(tile);
    std::string text = line(key, key.substr(key.find('/') + 1));
    if (origin != Point{}) text += line(key + "/texture_origin", vector_of(origin));
    if (const double probability = probability_of(pose.source); probability != 1)
        text += fmt::format("{}/probability = {}\n", key, probability);
    text += terrains_.lines_of(tile, key);

    std::vector<std::vector<Spot>> shapes = shapes_of(info);
    for (std::vector<Spot>& shape : shapes)
        for (Spot& point : shape) point = shape_.foot + pose.middle + pose(point);
    if (is_solid_(tile & gid::number)) shapes = {shape_.outline};
    const bool is_one_way = info.shapes &&
                            std::ranges::all_of(info.shapes->objects,
                                                [](const MapObject& shape) {
                                                    return is_true(property(shape.properties, one_way_property));
                                                }) &&
                            !info.shapes->objects.empty();
    int count = 0;
    for (const std::vector<Spot>& shape : shapes) {
        const std::vector<Spot> polygon = solid_polygon(shape);
        resources_.lost.add_if(polygon.empty(), "tiles' shapes that cross themselves");
        if (polygon.empty()) continue;
        const std::string name = fmt::format("{}/physics_layer_0/polygon_{}", key, count++);
        text += fmt::format("{}/points = PackedVector2Array({})\n", name, coordinates_of(polygon));
        if (is_one_way) text += name + "/one_way = true\n";
    }
    has_shapes_ = has_shapes_ || count > 0;

    if (!info.kind.empty()) text += custom_data(key, {"class", info.kind});
    for (const Property& one : info.properties)
        if (!is_own_property(one)) text += custom_data(key, one);
    return text;
}

std::string TileSet::custom_data(const std::string& key, Property one) {
    // Games read a tile's color as text.
    if (one.type == "color") one.type = "string";
    const std::string value = resources_.value_of(one);
    auto& [index, type] = data_layers_.try_emplace(one.name, data_layers_.size(), type_of_value(value)).first->second;
    if (type != type_of_value(value)) type = any_type;
    return fmt::format("{}/custom_data_{} = {}\n", key, index, value);
}

}  // namespace godot

void write_godot4(Output& output, const Tileset& tileset, const Referrer& refer, Host& host) {
    const Map map = map_of(Plane<Gid>({1, 1}), std::make_shared<const Tileset>(tileset));
    godot::Resources resources(refer, false);
    const godot::TileSet tiles(
        map, {}, [](Gid /*number*/) { return false; }, resources);
    output.print(resources.head("gd_resource type=\"TileSet\"", 3) + "\n[resource]\n" + tiles.lines());
    resources.lost.warn(host, output.where(), "a TileSet of Godot's doesn't hold all that a Tiled tileset does");
}

}  // namespace gk
