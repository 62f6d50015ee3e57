#include "interop/godot.hpp"

#include "base/text.hpp"

namespace gk {
namespace {

std::string in_quotes(std::string_view text) {
    std::string escaped = "\"";
    for (const char c : printable(text)) {
        if (c == '"' || c == '\\') escaped += '\\';
        escaped += c;
    }
    return escaped + '"';
}

Point place_of(const Sheet& sheet, int id) {
    return {id % sheet.layout->columns, id / sheet.layout->columns};
}

int godot3_flags(Mask mask, SetType type) {
    constexpr std::array<int, 8> flags{2, 4, 32, 256, 128, 64, 8, 1};
    constexpr int center = 16;
    constexpr int ignored = 16;
    int bits = center;
    for (int d = 0; d < 8; ++d) {
        if (has(mask & matched_by(type), d)) bits |= flags[d];
        if (type == SetType::edge && d % 2 == 1) bits |= flags[d] << ignored;
    }
    return bits;
}

}  // namespace

void write_godot4(Output& output, const Sheet& sheet, const Tileset& tileset, const std::string& image) {
    constexpr std::array<std::string_view, 8> peering_bits{
        "top_side",    "top_right_corner",   "right_side", "bottom_right_corner",
        "bottom_side", "bottom_left_corner", "left_side",  "top_left_corner"};
    // Godot has its own way to say no terrain, so transparency is not listed as one.
    const int first = sheet.terrains[0].name == no_terrain ? 1 : 0;
    std::string text = fmt::format(
        "[gd_resource type=\"TileSet\" load_steps=3 format=3]\n\n"
        "[ext_resource type=\"Texture2D\" path={0} id=\"1\"]\n\n"
        "[sub_resource type=\"TileSetAtlasSource\" id=\"TileSetAtlasSource_1\"]\ntexture = ExtResource(\"1\")\n"
        "margins = Vector2i({1}, {1})\nseparation = Vector2i({2}, {2})\ntexture_region_size = Vector2i({3}, {3})\n",
        in_quotes(image), tileset.margin, tileset.spacing, sheet.tile_size);
    for (const WangTile& tile : tileset.terrain_sets[0].tiles) {
        const Slot& slot = sheet.slots[tile.tile];
        const int own = slot.transition + (slot.role == Slot::shaped ? 1 : 0) - first;
        if (own < 0) continue;
        const Point place = place_of(sheet, tile.tile);
        const std::string key = fmt::format("{}:{}/0", place.x, place.y);
        text += key + " = 0\n";
        if (slot.variant > 0) text += key + "/probability = 0.5\n";
        text += fmt::format("{0}/terrain_set = 0\n{0}/terrain = {1}\n", key, own);
        for (int d = 0; d < 8; ++d)
            if (tile.terrains[d] > first)
                text += fmt::format("{}/terrains_peering_bit/{} = {}\n", key, peering_bits[d],
                                    tile.terrains[d] - 1 - first);
    }
    text += fmt::format("\n[resource]\ntile_size = Vector2i({0}, {0})\nterrain_set_0/mode = {1}\n", sheet.tile_size,
                        static_cast<int>(sheet.layout->type));
    for (int i = first; i < std::ssize(sheet.terrains); ++i) {
        const Color c = sheet.terrains[i].color;
        text += fmt::format(
            "terrain_set_0/terrain_{0}/name = {1}\nterrain_set_0/terrain_{0}/color = Color({2:.6g}, {3:.6g}, {4:.6g}, "
            "1)\n",
            i - first, in_quotes(sheet.terrains[i].name), c.r / 255.0, c.g / 255.0, c.b / 255.0);
    }
    output.print(text + "sources/0 = SubResource(\"TileSetAtlasSource_1\")\n");
}

void write_godot3(Output& output, const Sheet& sheet, const Tileset& tileset, const std::string& image) {
    std::string text = fmt::format(
        "[gd_resource type=\"TileSet\" load_steps=2 format=2]\n\n[ext_resource path={} type=\"Texture\" "
        "id=1]\n\n[resource]\n",
        in_quotes(image));
    const auto start_tile = [&](int id, const Terrain& terrain, Rect region, int mode) {
        text += fmt::format(
            "{0}/name = {1}\n{0}/texture = ExtResource( 1 )\n{0}/region = Rect2( {2}, {3}, {4}, {5} )\n{0}/tile_mode = "
            "{6}\n",
            id, in_quotes(terrain.name), region.x, region.y, region.width, region.height, mode);
    };
    const TerrainSet& set = tileset.terrain_sets[0];
    const auto transitions = static_cast<int>(set.terrains.size()) - 1;
    for (int transition = 0; transition < transitions; ++transition) {
        // Its variants lie further down, so each autotile spans the sheet and labels only its own tiles.
        start_tile(transition, set.terrains[transition + 1], whole(tileset.sheet->size).grown(-tileset.margin), 1);
        std::vector<std::string> flags;
        std::vector<std::string> priorities;
        for (int id = 0; id < std::ssize(sheet.slots); ++id) {
            const Slot& slot = sheet.slots[id];
            // A 16-tile sheet has no island, so a lone cell shows the lower terrain.
            const bool used =
                slot.role == Slot::shaped ? !slot.repeated : slot.role == Slot::plain && set.type != SetType::mixed;
            if (!used || slot.transition != transition) continue;
            const Point place = place_of(sheet, id);
            flags.push_back(fmt::format("Vector2( {}, {} ), {}", place.x, place.y, godot3_flags(slot.mask, set.type)));
            if (slot.variant == 0) priorities.push_back(fmt::format("Vector3( {}, {}, 2 )", place.x, place.y));
        }
        const Point icon = place_of(sheet, set.terrains[transition + 1].tile);
        text += fmt::format(
            "{0}/autotile/bitmask_mode = {1}\n{0}/autotile/bitmask_flags = [ {2} ]\n{0}/autotile/icon_coordinate = "
            "Vector2( {3}, {4} )\n"
            "{0}/autotile/tile_size = Vector2( {5}, {5} )\n{0}/autotile/spacing = {6}\n{0}/autotile/priority_map = [ "
            "{7} ]\n",
            transition, set.type == SetType::corner ? 0 : 1, join(flags), icon.x, icon.y, sheet.tile_size,
            tileset.spacing, join(priorities));
    }
    if (set.terrains[0].name != no_terrain)
        start_tile(transitions, set.terrains[0], tileset.area_of(set.terrains[0].tile), 0);
    output.print(text);
}

}  // namespace gk
