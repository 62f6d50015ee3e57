#include "map/footprint.hpp"

namespace gk {
namespace {

std::vector<Spot> corners_of(Spot corner, Spot extent) {
    return {corner, corner + Spot{extent.x, 0}, corner + extent, corner + Spot{0, extent.y}};
}

/// An ellipse, or with `radii` less than half of `extent` a box with round corners.
std::vector<Spot> rounded(Spot extent, Spot radii) {
    std::vector<Spot> points;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const Spot center{quarter % 3 == 0 ? extent.x - radii.x : radii.x, quarter < 2 ? extent.y - radii.y : radii.y};
        for (int step = 0; step <= 9; ++step) {
            const Spot toward = Turn(90 * quarter + 10 * step)({1, 0});
            points.push_back(center + Spot{toward.x * radii.x, toward.y * radii.y});
        }
    }
    return points;
}

/// From its place, as the file counts.
std::vector<Spot> shape_of(const MapObject& object) {
    const double radius = std::min(object.extent.x, object.extent.y) / 2;
    if (object.outline == Outline::ellipse) return rounded(object.extent, object.extent * 0.5);
    if (object.outline == Outline::capsule) return rounded(object.extent, {radius, radius});
    return object.points.empty() ? corners_of({}, object.extent) : object.points;
}

/// The pixels that an object covers on an orthogonal map.
Rect pixels_under(const Map& map, const MapObject& object, Point zero) {
    if (object.degrees != 0) return bounds_of(outline_of(map, object));
    const Point corner = nearest(object.place + corner_from_place(map, object)) + zero;
    Rect bounds = rect_at(corner, {nearest(object.extent.x), nearest(object.extent.y)});
    for (const Spot point : object.points) bounds = unite(bounds, rect_at(corner + nearest(point), {1, 1}));
    return bounds;
}

}  // namespace

const std::string& kind_of(const Map& map, const MapObject& object) {
    const TileRef tile = object.kind.empty() ? map.find(object.tile) : TileRef{};
    return tile.tileset == nullptr ? object.kind : tile.tileset->info(tile.id).kind;
}

void append_properties(Properties& all, const Map& map, const MapObject& object) {
    if (const TileRef tile = map.find(object.tile); tile.tileset != nullptr)
        std::ranges::copy(tile.tileset->info(tile.id).properties, std::back_inserter(all));
    std::ranges::copy(object.properties, std::back_inserter(all));
}

const std::string& kind_or_name(const Map& map, const MapObject& object) {
    const std::string& kind = kind_of(map, object);
    return kind.empty() ? object.name : kind;
}

Spot corner_from_place(const Map& map, const MapObject& object) {
    const Tileset* const tileset = map.find(object.tile).tileset;
    if (tileset == nullptr) return {};
    const Point anchor = tileset->anchor.value_or(Point{map.lattice.orientation == Orientation::isometric ? 1 : 0, 2});
    return {-object.extent.x * anchor.x / 2, -object.extent.y * anchor.y / 2};
}

std::vector<Spot> outline_of(const Map& map, const MapObject& object) {
    const Projection projection = map.projection();
    const Spot pivot = projection.pixel_of(object.place);
    const Turn turn(object.degrees);
    const bool upright = object.tile != 0 || find_property(object.extras, "text") != nullptr;
    std::vector<Spot> points = upright ? corners_of(corner_from_place(map, object), object.extent) : shape_of(object);
    for (Spot& point : points)
        point = pivot + turn(upright ? point : projection.pixel_of(object.place + point) - pivot);
    return points;
}

std::vector<std::vector<Spot>> shapes_of(const TileInfo& tile) {
    std::vector<std::vector<Spot>> shapes;
    if (!tile.shapes) return shapes;
    for (const MapObject& object : tile.shapes->objects) {
        if (object.outline == Outline::polygon ? object.points.size() < 3
                                               : object.extent.x <= 0 || object.extent.y <= 0)
            continue;
        const Turn turn(object.degrees);
        for (Spot& point : shapes.emplace_back(shape_of(object))) point = object.place + turn(point);
    }
    return shapes;
}

Rect cells_under(const Map& map, const MapObject& object, Spot offset) {
    const Projection projection = map.projection();
    Rect cells;
    const auto cover = [&](Spot pixel) { cells = unite(cells, rect_at(projection.cell_at(pixel), {1, 1})); };
    if (projection.is_orthogonal()) {
        const Rect pixels = pixels_under(map, object, projection.zero());
        const Point corner = pixels.origin() + nearest(offset);
        cover(spot_of(corner));
        cover(spot_of(corner + Point{std::max(0, pixels.width - 1), std::max(0, pixels.height - 1)}));
        return intersect(cells, whole(map.size));
    }
    const std::vector<Spot> outline = outline_of(map, object);
    const Rect box = bounds_of(outline);
    const Spot middle = spot_of(box.origin()) + spot_of(box.size()) * 0.5;
    if (object.tile != 0) {
        // A tile stands on one cell, however much its picture hides.
        cover(offset + Spot{middle.x, box.bottom() - map.tile_size.height / 2.0});
    } else {
        for (const Spot corner : outline) cover(offset + corner + (middle - corner) * 0.001);
    }
    return intersect(cells, whole(map.size));
}

std::vector<Footprint> footprints_of(const Map& map) {
    std::vector<Footprint> footprints;
    for (const Layer& layer : map.layers) {
        if (layer.objects.empty()) continue;
        const Spot offset = map.look_of(layer).offset;
        const std::vector<const MapObject*> drawn =
            map.has_tiles ? layer.objects_as_drawn() : std::vector<const MapObject*>();
        for (size_t i = 0; i < layer.objects.size(); ++i) {
            const MapObject& object = map.has_tiles ? *drawn[i] : layer.objects[i];
            if (const Rect cells = cells_under(map, object, offset); !cells.empty())
                footprints.push_back({kind_or_name(map, object), cells});
        }
    }
    return footprints;
}

void add_footprints(Map& map, const std::vector<Footprint>& footprints) {
    if (footprints.empty()) return;
    Layer layer{Layer::of_objects, "objects", static_cast<int>(map.layers.size()) + 1};
    layer.objects.reserve(footprints.size());
    const Spot tile = spot_of(map.tile_size);
    for (const auto& [kind, cells] : footprints)
        layer.objects.push_back({.kind = kind,
                                 .place = {cells.x * tile.x, cells.y * tile.y},
                                 .extent = {cells.width * tile.x, cells.height * tile.y},
                                 .id = static_cast<int>(layer.objects.size()) + 1});
    map.layers.push_back(std::move(layer));
}

Map reduced_to_codes(const Map& map) {
    Map reduced = map_of(map.codes(), map.size, map.name);
    reduced.where = map.where;
    reduced.legend = map.legend;
    reduced.region_start = map.region_start;
    const std::vector<const Layer*> layers = map.cell_layers();
    for (const Layer* const layer : std::span(layers).subspan(1)) add_layer(reduced, layer->codes);
    add_footprints(reduced, footprints_of(map));
    for (const auto& [name, text] : texts_of(map.properties)) reduced.properties.push_back({name, text});
    return reduced;
}

}  // namespace gk
