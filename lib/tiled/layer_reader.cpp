#include "tiled/parts.hpp"

namespace gk {
namespace {

std::vector<Spot> parse_points(const TiledNode& object, const char* shape) {
    std::vector<Spot> points;
    if (object.is_json()) {
        for (const TiledNode& point : object.children("", shape))
            points.push_back({point.decimal("x"), point.decimal("y")});
        return points;
    }
    const std::string text = object.child(shape).value().text("points");
    for (const std::string_view pair : split(trim(text), ' ')) {
        if (pair.empty()) continue;
        const auto coordinate = [&](std::string_view part) {
            const auto value = parse_decimal(part);
            if (!value || std::abs(*value) > 1 << 26 || part == pair)
                fail(object.where(), "'{:.40}' is not a point; expected X,Y", pair);
            return *value;
        };
        points.push_back({coordinate(pair.substr(0, pair.find(','))), coordinate(pair.substr(pair.find(',') + 1))});
    }
    return points;
}

void override_with(Properties& properties, Properties own) {
    std::erase_if(properties, [&](const Property& one) { return find_property(own, one.name) != nullptr; });
    std::ranges::move(own, std::back_inserter(properties));
}

}  // namespace

void parse_object(const TiledNode& node, MapObject& object) {
    object.id = node.integer("id", 0, INT32_MAX - 1, 0);
    object.name = node.find("name").value_or(object.name);
    if (!node.kind().empty()) object.kind = node.kind();
    object.place = {node.decimal("x"), node.decimal("y")};
    object.extent = {node.decimal("width", object.extent.x), node.decimal("height", object.extent.y)};
    object.degrees = node.decimal("rotation", object.degrees);
    object.opacity = node.decimal("opacity", object.opacity);
    object.visible = node.boolean("visible", object.visible);
    object.tile = static_cast<Gid>(node.number("gid", 0, UINT32_MAX, object.tile));
    for (size_t i = 1; i < outline_names.size(); ++i) {
        const std::optional<TiledNode> shape = node.child(outline_names[i]);
        if (!shape || (shape->is_json() && !shape->json().is_container() && shape->json().text() == "false")) continue;
        object.outline = static_cast<Outline>(i);
        object.points = object.outline >= Outline::polygon ? parse_points(node, outline_names[i]) : std::vector<Spot>();
    }
    override_with(object.properties, parse_properties(node));
    override_with(object.extras, parse_extras(node,
                                              "id name type x y width height class rotation opacity visible gid "
                                              "template ellipse capsule point polygon polyline"));
}

Layer parse_layer_head(const TiledNode& node, Layer::Type type) {
    Layer layer{type, node.text("name"), node.integer("id", 0, INT32_MAX - 1, 0)};
    // Old versions of Tiled kept an image's offset as its x and y.
    const Spot old = type == Layer::of_image ? Spot{node.decimal("x"), node.decimal("y")} : Spot{};
    layer.look = {.visible = node.boolean("visible", true),
                  .opacity = node.decimal("opacity", 1),
                  .tint = node.color("tintcolor").value_or(layer.look.tint),
                  .offset = {node.decimal("offsetx", old.x), node.decimal("offsety", old.y)},
                  .parallax = {node.decimal("parallaxx", 1), node.decimal("parallaxy", 1)}};
    layer.in_listed_order = node.text("draworder") == "index";
    layer.repeats_across = node.boolean("repeatx");
    layer.repeats_down = node.boolean("repeaty");
    layer.properties = parse_properties(node);
    layer.extras = parse_extras(node,
                                "id name type x y width height startx starty visible opacity tintcolor offsetx "
                                "offsety parallaxx parallaxy mode draworder repeatx repeaty data chunks cells "
                                "encoding compression object objects image imagewidth imageheight transparentcolor "
                                "layers layer objectgroup imagelayer group");
    const std::string mode = node.find("mode").value_or("normal");
    if (const auto* const known = std::ranges::find(mixing_names, mode); known != mixing_names.end())
        layer.mixing = static_cast<Mixing>(known - mixing_names.begin());
    else
        layer.extras.push_back({"mode", mode});
    return layer;
}

}  // namespace gk
