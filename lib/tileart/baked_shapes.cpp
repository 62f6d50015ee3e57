#include "tileart/baked_shapes.hpp"

#include "base/noise.hpp"

namespace gk {
namespace {

const std::string baked_property = "baked";

std::string fingerprint_of(const MapObject& shape) {
    std::string text = fmt::format("{}", shape.degrees);
    for (const Spot point : shape.points)
        text += fmt::format(" {},{}", shape.place.x + point.x, shape.place.y + point.y);
    return fmt::format("{:06x}", mix64(seed_from_text(text).value) & 0xffffff);
}

}  // namespace

std::shared_ptr<const Layer> baked_shapes(std::span<const Polygon> shapes) {
    Layer layer{Layer::of_objects};
    layer.in_listed_order = true;
    for (const Polygon& polygon : shapes) {
        MapObject shape{.id = static_cast<int>(layer.objects.size()) + 1, .outline = Outline::polygon};
        for (const Point point : polygon) shape.points.push_back(spot_of(point));
        shape.properties = {{baked_property, fingerprint_of(shape)}};
        layer.objects.push_back(std::move(shape));
    }
    return std::make_shared<const Layer>(std::move(layer));
}

bool was_baked(const MapObject& shape) {
    return find_property(shape.properties, baked_property) != nullptr;
}

bool is_as_baked(const MapObject& shape) {
    return shape.name.empty() && shape.kind.empty() && shape.properties.size() == 1 &&
           property(shape.properties, baked_property) == fingerprint_of(shape);
}

}  // namespace gk
