#include <set>

#include "base/losses.hpp"
#include "base/text.hpp"
#include "godot/godot.hpp"
#include "godot/spelling.hpp"
#include "map/footprint.hpp"

namespace gk {
namespace {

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

/// Godot 3 has only convex solids, so a polygon is sliced across at each of its corners.
std::vector<std::vector<Spot>> trapezoids_of(std::span<const Spot> polygon) {
    std::set<double> levels;
    for (const Spot point : polygon) levels.insert(point.y);
    std::vector<std::vector<Spot>> trapezoids;
    for (auto top = levels.begin(), bottom = std::next(top); bottom != levels.end(); top = bottom++) {
        // Where each side enters and leaves the slice.
        std::vector<std::pair<double, double>> sides;
        for (size_t i = 0; i < polygon.size(); ++i) {
            const Spot a = polygon[i];
            const Spot b = polygon[(i + 1) % polygon.size()];
            const auto x_at = [&](double y) { return a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y); };
            if (std::min(a.y, b.y) <= *top && std::max(a.y, b.y) >= *bottom)
                sides.emplace_back(x_at(*top), x_at(*bottom));
        }
        std::ranges::sort(sides);
        for (size_t i = 0; i + 1 < sides.size(); i += 2) {
            std::vector<Spot> corners{{sides[i].first, *top},
                                      {sides[i + 1].first, *top},
                                      {sides[i + 1].second, *bottom},
                                      {sides[i].second, *bottom}};
            corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
            if (corners.size() > 2) trapezoids.push_back(std::move(corners));
        }
    }
    return trapezoids;
}

class Godot3Writer {
public:
    explicit Godot3Writer(const GodotTiles& tiles) : tiles_(tiles), sheet_(tiles.sheet), tileset_(tiles.tileset) {}

    void write(Output& output, Host& host) {
        for (int transition = 0; transition + 1 < std::ssize(sheet_.terrains); ++transition) add_autotile(transition);
        // There are two where only open ground has a shape.
        std::vector<size_t> plain;
        for (size_t i = 0; i < sheet_.slots.size(); ++i)
            if (const Slot& slot = sheet_.slots[i]; slot.role == Slot::plain && !slot.repeated && slot.variant == 0)
                plain.push_back(i);
        if (sheet_.terrains[0].name == no_terrain) plain.clear();
        for (const size_t slot : plain)
            add_tile(sheet_.terrains[0].name, tileset_.area_of(tiles_.placement.id_of(slot)), {slot});
        output.print(
            fmt::format("[gd_resource type=\"TileSet\" load_steps={} format=2]\n\n[ext_resource path={} "
                        "type=\"Texture\" id=1]\n\n{}[resource]\n{}",
                        resources_.size() + 2, godot::in_quotes(tiles_.image, lost_), join(resources_, ""), text_));
        lost_.warn(host, output.where(), "a TileSet of Godot 3's doesn't hold all that this set does");
    }

private:
    std::string add_resource(std::string_view type, std::string_view body) {
        resources_.push_back(
            fmt::format("[sub_resource type=\"{}\" id={}]\n{}\n\n", type, resources_.size() + 1, body));
        return fmt::format("SubResource( {} )", resources_.size());
    }

    /// An autotile if it has several slots. Returns its id.
    int add_tile(const std::string& name, Rect region, const std::vector<size_t>& slots) {
        const int id = tile_count_++;
        text_ += fmt::format(
            "{0}/name = {1}\n{0}/texture = ExtResource( 1 )\n{0}/region = Rect2( {2}, {3}, {4}, {5} )\n{0}/tile_mode = "
            "{6}\n",
            id, godot::in_quotes(name, lost_), region.x, region.y, region.width, region.height,
            slots.size() > 1 ? 1 : 0);
        std::vector<std::string> shapes;
        for (const size_t slot : slots) {
            const TileInfo& info = tileset_.info(tiles_.placement.id_of(slot));
            lost_.add_if(!info.kind.empty() || !std::ranges::all_of(info.properties, is_own_property),
                         "the classes and properties of tiles");
            lost_.add_if(!info.animation.empty() && !std::ranges::equal(info.animation, sheet_.tiles[slot].milliseconds,
                                                                        {}, &AnimationStep::milliseconds),
                         "animations made in Tiled");
            const Point place = slots.size() > 1 ? tiles_.placement.place_of(slot) : Point{};
            for (const std::vector<Spot>& polygon : shapes_of(info))
                for (const std::vector<Spot>& piece : trapezoids_of(polygon))
                    shapes.push_back(fmt::format(
                        R"({{ "autotile_coord": Vector2( {}, {} ), "shape": {} }})", place.x, place.y,
                        add_resource("ConvexPolygonShape2D",
                                     fmt::format("points = PoolVector2Array( {} )", godot::coordinates_of(piece)))));
        }
        if (!shapes.empty()) text_ += fmt::format("{}/shapes = [ {} ]\n", id, join(shapes));
        add_animation(id, slots);
        return id;
    }

    /// Godot 3 animates only whole textures, so a shader steps from each frame's grid to the next.
    void add_animation(int id, const std::vector<size_t>& slots) {
        const std::vector<int>& milliseconds = sheet_.tiles[slots[0]].milliseconds;
        if (std::ranges::any_of(slots, [&](size_t slot) { return sheet_.tiles[slot].milliseconds != milliseconds; }))
            return lost_.add("the animation of a terrain whose looks differ in their frames");
        if (milliseconds.empty()) return;
        std::string steps;
        int time = 0;
        for (int frame = 0; frame < std::ssize(milliseconds); time += milliseconds[frame++]) {
            const Point shift = (tiles_.placement.place_of(slots[0], frame) - tiles_.placement.place_of(slots[0])) *
                                (sheet_.tile_size + tileset_.spacing);
            steps += fmt::format("\tif (time >= {}.0) {{ shift = vec2({}.0, {}.0); }}\n", time, shift.x, shift.y);
        }
        const std::string shader = add_resource(
            "Shader",
            fmt::format(
                "code = \"shader_type canvas_item;\nvoid fragment() {{\n\tfloat time = mod(TIME * 1000.0, {}.0);\n"
                "\tvec2 shift = vec2(0.0);\n{}\tCOLOR = texture(TEXTURE, UV + shift * TEXTURE_PIXEL_SIZE);\n}}\n\"",
                time, steps));
        text_ += fmt::format("{}/material = {}\n", id, add_resource("ShaderMaterial", "shader = " + shader));
    }

    void add_autotile(int transition) {
        const SetType type = sheet_.layout->type;
        std::vector<size_t> slots;
        std::vector<std::string> flags;
        std::vector<std::string> priorities;
        std::optional<Point> icon;
        for (size_t i = 0; i < sheet_.slots.size(); ++i) {
            const Slot& slot = sheet_.slots[i];
            // A 16-tile sheet has no island, so a lone cell shows the lower terrain.
            const bool used = slot.role == Slot::shaped ? !slot.repeated
                                                        : slot.role == Slot::plain && type != SetType::mixed &&
                                                              (!sheet_.overlay || transition > 0);
            if (!used || slot.transition != transition) continue;
            slots.push_back(i);
            const Point place = tiles_.placement.place_of(i);
            if (!icon && slot.mask == Mask::all) icon = place;
            flags.push_back(fmt::format("Vector2( {}, {} ), {}", place.x, place.y, godot3_flags(slot.mask, type)));
            // A priority is a whole number, and 1 unless it is given.
            const double probability = tileset_.info(tiles_.placement.id_of(i)).probability;
            int priority = nearest(2 * probability);
            if (slot.is_island() || slot.repeated) priority = slot.variant == 0 ? 2 : 1;
            if (priority > 1) priorities.push_back(fmt::format("Vector3( {}, {}, {} )", place.x, place.y, priority));
        }
        // Its variants lie elsewhere, so each autotile spans the sheet and labels only its own tiles.
        const int id =
            add_tile(sheet_.terrains[transition + 1].name, whole(tileset_.sheet->size).grown(-tileset_.margin), slots);
        text_ += fmt::format(
            "{0}/autotile/bitmask_mode = {1}\n{0}/autotile/bitmask_flags = [ {2} ]\n{0}/autotile/icon_coordinate = "
            "Vector2( {3}, {4} )\n"
            "{0}/autotile/tile_size = Vector2( {5}, {5} )\n{0}/autotile/spacing = {6}\n{0}/autotile/priority_map = [ "
            "{7} ]\n",
            id, type == SetType::corner ? 0 : 1, join(flags), icon.value_or(Point{}).x, icon.value_or(Point{}).y,
            sheet_.tile_size, tileset_.spacing, join(priorities));
    }

    const GodotTiles& tiles_;
    const Sheet& sheet_;
    const Tileset& tileset_;
    std::vector<std::string> resources_;
    std::string text_;
    int tile_count_ = 0;
    Losses lost_;
};

}  // namespace

void write_godot3(Output& output, const GodotTiles& tiles, Host& host) {
    Godot3Writer(tiles).write(output, host);
}

}  // namespace gk
