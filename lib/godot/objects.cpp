#include "godot/objects.hpp"

#include <numbers>

#include "autotile/tile_roles.hpp"
#include "autotile/walkable.hpp"
#include "base/text.hpp"
#include "godot/atlas.hpp"
#include "map/footprint.hpp"

namespace gk::godot {
namespace {

std::string points_of(std::span<const Spot> points) {
    return fmt::format("PackedVector2Array({})", coordinates_of(points));
}

class ObjectWriter {
public:
    ObjectWriter(const Map& map, const Layer& layer, Parent& parent, Nodes& nodes)
        : map_(map), layer_(layer), parent_(parent), nodes_(nodes), resources_(nodes.resources) {
        if (map.has_roles()) kinds_.emplace(map, *map.legend);
    }

    void add(const MapObject& object) {
        const TileRef tile = map_.find(object.tile);
        if (tile.has_pixels()) return add_sprite(object, tile);
        if (const Property* const text = find_property(object.extras, "text")) return add_label(object, text->members);
        if (object.outline == Outline::point || (object.points.empty() && object.extent == Spot{}))
            add_node(object, "Marker2D", "");
        else
            add_shape(object);
    }

private:
    bool is_solid(const MapObject& object) const {
        return is_collision_layer(layer_) || is_solid_object(map_, object, solid_kinds_);
    }

    /// What the legend says of it, so that a game's script need not know the names of the kinds.
    Properties rules_of(const MapObject& object) const {
        const Kind* const kind = kinds_ ? kinds_->of_object(layer_, object) : nullptr;
        if (kind == nullptr || kind->role == Role::none) return {};
        Properties rules{{"role", std::string(name_of(kind->role))}};
        if (!kind->lock.empty()) rules.push_back({"lock", kind->lock});
        if (kind->spent) rules.push_back({"spent", "true", "bool"});
        return rules;
    }

    /// Its origin is `from_place`, before any rotation.
    Parent add_node(const MapObject& object, std::string_view type, const std::string& own, Spot from_place = {}) {
        const Spot position =
            projection_.pixel_of(object.place) - spot_of(projection_.zero()) + Turn(object.degrees)(from_place);
        std::string lines = line("position", vector_of(position));
        if (object.degrees != 0)
            lines += line("rotation", float_of(static_cast<float>(object.degrees * std::numbers::pi / 180)));
        if (!object.visible) lines += "visible = false\n";
        if (object.opacity != 1) lines += line("modulate", color_of(Look{.opacity = object.opacity}.factor()));
        if (layer_.mixing != Mixing::normal) lines += "use_parent_material = true\n";
        Subject subject{object.name, "object", kind_of(map_, object), rules_of(object)};
        if (object.id != 0) subject.properties.push_back({"object_id", std::to_string(object.id), "int"});
        append_properties(subject.properties, map_, object);
        return nodes_.add(parent_, type, subject, lines + own);
    }

    std::string texture_of(const Tileset& tileset, int id) {
        const PicturePtr& picture = tileset.sheet ? tileset.sheet : tileset.info(id).image;
        std::string image = resources_.texture(picture);
        if (tileset.area_of(id) == whole(picture->size)) return image;
        return resources_.add("AtlasTexture", line("atlas", image) + line("region", rect_of(tileset.area_of(id))) +
                                                  "filter_clip = true\n");
    }

    std::string animation_of(const Tileset& tileset, const std::vector<AnimationStep>& steps) {
        const std::string frames = join(steps, ", ", [&](const AnimationStep& step) {
            return fmt::format(R"({{"duration": {}, "texture": {}}})", float_of(std::max(1, step.milliseconds) / 100.0),
                               texture_of(tileset, step.tile));
        });
        return resources_.add(
            "SpriteFrames",
            line("animations",
                 fmt::format(R"([{{"frames": [{}], "loop": true, "name": &"default", "speed": 10.0}}])", frames)));
    }

    void add_sprite(const MapObject& object, TileRef tile) {
        const Tileset& tileset = *tile.tileset;
        const Spot own = spot_of(tileset.area_of(tile.id).size());
        Spot scale{object.extent.x / own.x, object.extent.y / own.y};
        if (tileset.keeps_proportions) scale.x = scale.y = std::min(scale.x, scale.y);
        const Spot feet =
            corner_from_place(map_, object) + Spot{object.extent.x, object.extent.y + own.y * scale.y} * 0.5;
        const Spot corner = spot_of(tileset.offset) - Spot{own.x / 2, own.y};
        const bool flips_across = (object.tile & gid::flip_across) != 0;
        const bool flips_down = (object.tile & gid::flip_down) != 0;
        resources_.lost.add_if((object.tile & gid::transpose) != 0, "the diagonal flips of objects");

        const std::vector<AnimationStep> frames = frames_of(tileset, tile.id);
        std::string lines = frames.empty()
                                ? line("texture", texture_of(tileset, tile.id))
                                : line("sprite_frames", animation_of(tileset, frames)) + "autoplay = \"default\"\n";
        lines += "centered = false\n" + line("offset", vector_of(corner));
        if (scale != Spot{1, 1}) lines += line("scale", vector_of(scale));
        if (flips_across) lines += "flip_h = true\n";
        if (flips_down) lines += "flip_v = true\n";
        Parent sprite = add_node(object, frames.empty() ? "Sprite2D" : "AnimatedSprite2D", lines, feet);

        std::vector<std::vector<Spot>> shapes = shapes_of(tileset.info(tile.id));
        if (shapes.empty() && is_solid(object)) shapes = {{{}, {own.x, 0}, own, {0, own.y}}};
        if (shapes.empty()) return;
        Parent body = nodes_.add(sprite, "StaticBody2D", {"body"}, "");
        for (std::vector<Spot>& shape : shapes) {
            for (Spot& point : shape)
                point = corner + Spot{flips_across ? own.x - point.x : point.x, flips_down ? own.y - point.y : point.y};
            add_polygon(body, shape);
        }
    }

    void add_label(const MapObject& object, const Properties& text) {
        const auto index_among = [&](const char* key, std::array<std::string_view, 4> names) {
            return (std::ranges::find(names, property(text, key)) - names.begin()) % std::ssize(names);
        };
        const auto is_on = [&](const char* key) { return is_true(property(text, key)); };
        resources_.lost.add_if(!property(text, "fontfamily").empty() || is_on("bold") || is_on("italic") ||
                                   is_on("underline") || is_on("strikeout"),
                               "fonts and styles of text");
        Parent holder = add_node(object, "Node2D", "");
        nodes_.add(holder, "Label", {"label"},
                   fmt::format("offset_right = {}\noffset_bottom = {}\ntheme_override_colors/font_color = {}\n"
                               "theme_override_font_sizes/font_size = {}\ntext = {}\nhorizontal_alignment = {}\n"
                               "vertical_alignment = {}\nautowrap_mode = {}\n",
                               float_of(object.extent.x), float_of(object.extent.y),
                               color_of(parse_argb(property(text, "color")).value_or(rgb(0))),
                               std::max(1, parse_number<int>(property(text, "pixelsize")).value_or(16)),
                               resources_.quoted(property(text, "text")),
                               index_among("halign", {"left", "center", "right", "justify"}),
                               index_among("valign", {"top", "center", "bottom", ""}), is_on("wrap") ? 3 : 0));
    }

    void add_shape(const MapObject& object) {
        Parent node = add_node(object, is_solid(object) ? "StaticBody2D" : "Area2D", "");
        const Spot extent = object.extent;
        const bool is_upright = map_.lattice.orientation != Orientation::isometric && extent.x > 0 && extent.y > 0;
        if (is_upright && object.outline == Outline::rectangle)
            return add_collider(node, "RectangleShape2D", line("size", vector_of(extent)), extent * 0.5);
        if (is_upright && object.outline < Outline::point && extent.x == extent.y)
            return add_collider(node, "CircleShape2D", line("radius", float_of(extent.x / 2)), extent * 0.5);

        std::vector<Spot> points = outline_of(
            map_, {.place = object.place, .extent = extent, .outline = object.outline, .points = object.points});
        for (Spot& point : points) point = point - projection_.pixel_of(object.place);
        if (object.outline != Outline::polyline) return add_polygon(node, points);
        add_segments(node, points);
        // Each point of a curve comes after its two handles.
        std::vector<Spot> handled;
        for (const Spot point : points) handled.insert(handled.end(), {{}, {}, point});
        const std::string curve =
            fmt::format("_data = {{\"points\": {}}}\npoint_count = {}\n", points_of(handled), points.size());
        nodes_.add(node, "Path2D", {"path"}, line("curve", resources_.add("Curve2D", curve)));
    }

    void add_polygon(Parent& body, std::vector<Spot> corners) {
        if (const std::vector<Spot> polygon = solid_polygon(corners); !polygon.empty()) {
            nodes_.add(body, "CollisionPolygon2D", {.usual = "shape"}, line("polygon", points_of(polygon)));
            return;
        }
        resources_.lost.add("the insides of shapes that cross themselves or have no area");
        corners.push_back(corners.front());
        add_segments(body, corners);
    }

    /// Each is a shape of its own, since Godot can't test two chains of them against each other.
    void add_segments(Parent& body, std::span<const Spot> points) {
        for (size_t i = 1; i < points.size(); ++i)
            if (points[i] != points[i - 1])
                add_collider(body, "SegmentShape2D", line("b", vector_of(points[i] - points[i - 1])), points[i - 1]);
    }

    void add_collider(Parent& body, std::string_view type, const std::string& lines, Spot middle) {
        nodes_.add(body, "CollisionShape2D", {.usual = "shape"},
                   line("position", vector_of(middle)) + line("shape", resources_.add(type, lines)));
    }

    const Map& map_;
    const Layer& layer_;
    Parent& parent_;
    Nodes& nodes_;
    Resources& resources_;
    Projection projection_ = map_.projection();
    std::vector<std::string> solid_kinds_ = solid_kinds(map_);
    std::optional<KindFinder> kinds_;
};

}  // namespace

void add_objects(const Map& map, const Layer& layer, Parent& parent, Nodes& nodes) {
    ObjectWriter writer(map, layer, parent, nodes);
    for (const MapObject& object : layer.objects) writer.add(object);
}

}  // namespace gk::godot
