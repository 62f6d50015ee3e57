#include "base/losses.hpp"
#include "interop/godot.hpp"
#include "interop/godot_text.hpp"
#include "map/footprint.hpp"

namespace gk {
namespace {

using godot::in_quotes;

/// A value of a custom data layer, with the number of its type among Godot's variants.
struct CustomData {
    int type;
    std::string text;
};

CustomData custom_data_of(const Property& one) {
    if (one.type == "bool") return {1, one.text == "true" ? "true" : "false"};
    if (const auto number = parse_number<int64_t>(one.text); number && one.type == "int")
        return {2, std::to_string(*number)};
    if (const auto number = parse_decimal(one.text); number && one.type == "float")
        return {3, fmt::format("{:#}", *number)};
    std::string text;
    for (const std::string_view line : split(one.text, '\n')) {
        const std::string quoted = in_quotes(line);
        text = text.empty() ? quoted : text.substr(0, text.size() - 1) + "\\n" + quoted.substr(1);
    }
    return {4, text.empty() ? in_quotes("") : text};
}

class Godot4Writer {
public:
    explicit Godot4Writer(const GodotTiles& tiles) : tiles_(tiles), sheet_(tiles.sheet), tileset_(tiles.tileset) {}

    void write(Output& output, Host& host) {
        text_ = fmt::format(
            "[gd_resource type=\"TileSet\" load_steps=3 format=3]\n\n"
            "[ext_resource type=\"Texture2D\" path={0} id=\"1\"]\n\n"
            "[sub_resource type=\"TileSetAtlasSource\" id=\"TileSetAtlasSource_1\"]\ntexture = ExtResource(\"1\")\n"
            "margins = Vector2i({1}, {1})\nseparation = Vector2i({2}, {2})\ntexture_region_size = Vector2i({3}, {3})\n",
            in_quotes(tiles_.image), tileset_.margin, tileset_.spacing, sheet_.tile_size);
        for (size_t i = 0; i < sheet_.slots.size(); ++i) {
            const Slot& slot = sheet_.slots[i];
            if (slot.role != Slot::unused && !slot.repeated && (slot.terrain() > 0 || !is_on_nothing())) add_tile(i);
        }
        text_ += fmt::format("\n[resource]\ntile_size = Vector2i({0}, {0})\n", sheet_.tile_size);
        if (has_shapes_) text_ += "physics_layer_0/collision_layer = 1\n";
        add_terrain_sets();
        for (size_t i = 0; i < data_layers_.size(); ++i)
            text_ += fmt::format("custom_data_layer_{0}/name = {1}\ncustom_data_layer_{0}/type = {2}\n", i,
                                 in_quotes(data_layers_[i].first), data_layers_[i].second);
        output.print(text_ + "sources/0 = SubResource(\"TileSetAtlasSource_1\")\n");
        lost_.warn(host, output.where(), "a TileSet of Godot's doesn't hold all that was added in Tiled");
    }

private:
    /// Godot has its own way to say no terrain, so transparency is not listed as one.
    bool is_on_nothing() const { return sheet_.terrains[0].name == no_terrain; }
    int set_of(int terrain) const { return sheet_.overlay ? terrain - 1 : 0; }
    /// The terrain that is number 0 in the same set.
    int first_beside(int terrain) const { return sheet_.overlay ? terrain : is_on_nothing() ? 1 : 0; }

    void add_tile(size_t index) {
        const TileInfo& info = tileset_.info(tiles_.placement.id_of(index));
        const Point place = tiles_.placement.place_of(index);
        const std::string atlas_key = fmt::format("{}:{}", place.x, place.y);
        const std::string key = atlas_key + "/0";
        const Slot& slot = sheet_.slots[index];
        if (info.animation.size() > 1 && info.animation[1].tile == tiles_.placement.id_of(index, 1) &&
            !sheet_.tiles[index].later_frames.empty())
            add_animation(atlas_key, info.animation);
        else
            lost_.add_if(!info.animation.empty(), "animations of tiles that lie apart");
        text_ += key + " = 0\n";
        // Tiled's brush can't place an island, but Godot's can.
        const double probability =
            slot.is_island() && info.probability == 0 ? (slot.variant > 0 ? 0.5 : 1) : info.probability;
        if (probability != 1) text_ += fmt::format("{}/probability = {}\n", key, probability);
        if (!sheet_.overlay || slot.role == Slot::shaped) add_terrains(key, slot);
        const double half = sheet_.tile_size / 2.0;
        int number = 0;
        for (const std::vector<Spot>& shape : shapes_of(info))
            text_ += fmt::format("{}/physics_layer_0/polygon_{}/points = PackedVector2Array({})\n", key, number++,
                                 godot::coordinates_of(shape, {half, half}));
        has_shapes_ = has_shapes_ || number > 0;
        if (!info.kind.empty()) add_custom_data(key, {"class", info.kind});
        for (const Property& one : info.properties)
            if (!is_own_property(one)) add_custom_data(key, one);
    }

    void add_animation(const std::string& key, const std::vector<AnimationStep>& steps) {
        const Size grid = tiles_.placement.grid;
        text_ += fmt::format("{0}/animation_columns = {1}\n{0}/animation_separation = Vector2i({2}, {3})\n", key,
                             tiles_.placement.grids_across, grid.width - 1, grid.height - 1);
        for (size_t frame = 0; frame < steps.size(); ++frame)
            text_ +=
                fmt::format("{}/animation_frame_{}/duration = {:#}\n", key, frame, steps[frame].milliseconds / 1000.0);
    }

    void add_terrains(const std::string& key, const Slot& slot) {
        constexpr std::array<std::string_view, 8> peering_bits{
            "top_side",    "top_right_corner",   "right_side", "bottom_right_corner",
            "bottom_side", "bottom_left_corner", "left_side",  "top_left_corner"};
        const int first = first_beside(slot.terrain());
        text_ += fmt::format("{0}/terrain_set = {1}\n{0}/terrain = {2}\n", key, set_of(slot.terrain()),
                             slot.terrain() - first);
        for (int d = 0; d < 8; ++d)
            if (has(matched_by(sheet_.layout->type), d) && slot.terrain_toward(d) >= first)
                text_ += fmt::format("{}/terrains_peering_bit/{} = {}\n", key, peering_bits[d],
                                     slot.terrain_toward(d) - first);
    }

    void add_custom_data(const std::string& key, const Property& one) {
        const CustomData data = custom_data_of(one);
        const auto layer = static_cast<size_t>(
            std::ranges::find(data_layers_, one.name, &std::pair<std::string, int>::first) - data_layers_.begin());
        if (!one.members.empty() || (layer < data_layers_.size() && data_layers_[layer].second != data.type))
            return lost_.add(fmt::format("values of the property '{}'", one.name));
        if (layer == data_layers_.size()) data_layers_.emplace_back(one.name, data.type);
        text_ += fmt::format("{}/custom_data_{} = {}\n", key, layer, data.text);
    }

    void add_terrain_sets() {
        for (int terrain = sheet_.overlay || is_on_nothing() ? 1 : 0; terrain < std::ssize(sheet_.terrains);
             ++terrain) {
            const std::string set = fmt::format("terrain_set_{}", set_of(terrain));
            const int number = terrain - first_beside(terrain);
            if (number == 0) text_ += fmt::format("{}/mode = {}\n", set, static_cast<int>(sheet_.layout->type));
            const Color c = sheet_.terrains[terrain].color;
            text_ += fmt::format(
                "{0}/terrain_{1}/name = {2}\n{0}/terrain_{1}/color = Color({3:.6g}, {4:.6g}, {5:.6g}, 1)\n", set,
                number, in_quotes(sheet_.terrains[terrain].name), c.r / 255.0, c.g / 255.0, c.b / 255.0);
        }
    }

    const GodotTiles& tiles_;
    const Sheet& sheet_;
    const Tileset& tileset_;
    std::string text_;
    bool has_shapes_ = false;
    /// The name and type of each.
    std::vector<std::pair<std::string, int>> data_layers_;
    Losses lost_;
};

}  // namespace

void write_godot4(Output& output, const GodotTiles& tiles, Host& host) {
    Godot4Writer(tiles).write(output, host);
}

}  // namespace gk
