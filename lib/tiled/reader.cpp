#include <cmath>
#include <filesystem>

#include "base/limits.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "image/blend.hpp"
#include "tiled/parts.hpp"
#include "tiled/tiled.hpp"

namespace gk {
namespace {

int nearest(double value) {
    return static_cast<int>(std::floor(value + 0.5));
}

std::vector<Point> parse_points(const TiledNode& object, const char* shape) {
    std::vector<Point> points;
    if (object.is_json()) {
        for (const TiledNode& point : object.children("", shape))
            points.push_back({nearest(point.decimal("x")), nearest(point.decimal("y"))});
        return points;
    }
    const std::string text = object.child(shape).value().text("points");
    for (const std::string_view pair : split(trim(text), ' ')) {
        if (pair.empty()) continue;
        const auto coordinate = [&](std::string_view part) {
            const auto value = parse_decimal(part);
            if (!value || std::abs(*value) > 1 << 26 || part == pair)
                fail(object.where(), "'{:.40}' is not a point; expected X,Y", pair);
            return nearest(*value);
        };
        points.push_back({coordinate(pair.substr(0, pair.find(','))), coordinate(pair.substr(pair.find(',') + 1))});
    }
    return points;
}

/// What a group hands down to its layers, before it is rounded.
struct Inherited {
    double opacity = 1;
    double x = 0;
    double y = 0;
};

Point parse_order(const TiledNode& root) {
    constexpr std::array<std::string_view, 4> names{"right-down", "right-up", "left-down", "left-up"};
    const std::string order = root.find("renderorder").value_or("right-down");
    if (std::ranges::count(names, order) == 0)
        fail(root.where(), "renderorder is '{:.40}'; expected one of {}", order, join(names));
    return {order.starts_with("left") ? -1 : 1, order.ends_with("up") ? -1 : 1};
}

int64_t count_tile_layers(const TiledNode& parent) {
    int64_t count = 0;
    for (const TiledNode& node : parent.children("*", "layers")) {
        if (node.tag() == "layer") ++count;
        if (node.tag() == "group") count += count_tile_layers(node);
    }
    return count;
}

class MapReader {
public:
    MapReader(const TiledNode& root, Host& host) : host_(host), infinite_(root.boolean("infinite")) {
        const std::string orientation = root.find("orientation").value_or("orthogonal");
        if (orientation != "orthogonal")
            fail(root.where(), "{} maps are not supported; only orthogonal ones are", orientation);
        map_.where = root.file();
        map_.tile_size = {root.integer("tilewidth", 1, 8192), root.integer("tileheight", 1, 8192)};
        if (!infinite_)
            map_.size = limit::whole_map.check(root.where(), root.integer("width", 1, limit::map.side),
                                               root.integer("height", 1, limit::map.side));
        if (!infinite_ && map_.size.area() * count_tile_layers(root) > cells_left_)
            fail(root.where(), "the layers together are past the limit of {} cells", cells_left_);
        map_.order = parse_order(root);
        map_.background = root.color("backgroundcolor");
        map_.properties = root.properties(map_.unread);
        map_.unread.add_if(!root.text("class").empty(), "the map's class");
        for (const TiledNode& node : root.children("tileset", "tilesets"))
            map_.tilesets.push_back({node.integer("firstgid", 1, gid::limit), parse_tileset(node, host)});
        std::ranges::stable_sort(map_.tilesets, {}, &MapTileset::first_gid);
        read_layers(root, {}, {});
        if (infinite_) move_to_origin();
    }

    Map take() { return std::move(map_); }

private:
    void read_layers(const TiledNode& parent, const Layer& group, const Inherited& inherited) {
        for (const TiledNode& node : parent.children("*", "layers")) {
            const std::string tag = node.tag();
            if (tag != "layer" && tag != "objectgroup" && tag != "imagelayer" && tag != "group") continue;
            // Old versions of Tiled kept an image's offset as its x and y.
            const bool old = tag == "imagelayer";
            const Inherited exact{inherited.opacity * std::clamp(node.decimal("opacity", 1), 0.0, 1.0),
                                  inherited.x + node.decimal("offsetx", old ? node.decimal("x") : 0),
                                  inherited.y + node.decimal("offsety", old ? node.decimal("y") : 0)};
            if (std::max(std::abs(exact.x), std::abs(exact.y)) > 1 << 26)
                fail(node.where(), "the layer's offset is past the limit of {} pixels", 1 << 26);
            const Color tint = node.color("tintcolor").value_or(rgb(0xffffff));
            const Color above = group.tint;
            Layer layer{node.text("name"),
                        group.visible && node.boolean("visible", true),
                        nearest(exact.opacity * 255),
                        {multiply(tint.r, above.r), multiply(tint.g, above.g), multiply(tint.b, above.b),
                         multiply(tint.a, above.a)},
                        {nearest(exact.x), nearest(exact.y)}};
            if (node.find("mode").value_or("normal") != "normal")
                fail(node.where(), "the blend mode '{}' is not supported; set the layer to normal", node.text("mode"));
            note_unread(node);
            if (tag == "group") {
                read_layers(node, layer, exact);
                continue;
            }
            if (tag == "layer") read_tiles(node, layer);
            if (tag == "objectgroup") read_objects(node, layer);
            if (tag == "imagelayer") {
                layer.image = parse_image(node, host_).pixels;
                layer.repeats_across = node.boolean("repeatx");
                layer.repeats_down = node.boolean("repeaty");
            }
            map_.layers.push_back(std::move(layer));
            make_room(exact.x, map_.least_offset.x, map_.most_offset.x);
            make_room(exact.y, map_.least_offset.y, map_.most_offset.y);
        }
    }

    void note_unread(const TiledNode& layer) {
        const auto is_set = [&](const char* factor) { return parse_decimal(layer.text(factor)).value_or(1) != 1; };
        map_.unread.add_if(layer.tag() == "group", "groups");
        map_.unread.add_if(layer.has_properties(), "layer properties");
        map_.unread.add_if(!layer.text("class").empty(), "layer classes");
        map_.unread.add_if(is_set("parallaxx") || is_set("parallaxy"), "parallax");
    }

    static void make_room(double offset, int& least, int& most) {
        least = std::min(least, static_cast<int>(std::floor(offset)));
        most = std::max(most, static_cast<int>(std::ceil(offset)));
    }

    void read_tiles(const TiledNode& node, Layer& layer) {
        if (infinite_ && node.children("data/chunk", "chunks").empty()) return;
        parse_layer_tiles(node, layer, cells_left_);
        layer.origin = layer.origin + Point{node.integer("x", -limit::map.side, limit::map.side, 0),
                                            node.integer("y", -limit::map.side, limit::map.side, 0)};
        for_each_point(layer.tiles.bounds(), [&](Point p) {
            const Gid number = layer.tiles[p] & gid::number;
            if (number == 0) layer.tiles[p] = 0;
            if (number == 0 || (number < known_.size() && known_[number])) return;
            if (map_.find(number).tileset == nullptr)
                fail_no_tile(map_.where.part(fmt::format("layer '{}'", layer.name)).cell(layer.origin + p), number);
            known_.resize(std::max<size_t>(known_.size(), number + 1));
            known_[number] = true;
        });
    }

    [[noreturn]] void fail_no_tile(const Location& where, Gid number) const {
        const int last =
            map_.tilesets.empty() ? 0 : map_.tilesets.back().first_gid + map_.tilesets.back().tileset.id_count() - 1;
        fail(where, "tile id {} is in no tileset (the last id is {}); repaint it, or restore the tileset's image",
             number, last);
    }

    void read_objects(const TiledNode& node, Layer& layer) {
        for (const TiledNode& object : node.children("object", "objects")) {
            MapObject parsed;
            if (const auto path = object.find("template"))
                parsed = from_template(object, resolve_reference(object.file(), *path));
            apply(object, parsed);
            if (parsed.tile != 0) {
                const TileRef tile = map_.find(parsed.tile);
                if (tile.tileset == nullptr) fail_no_tile(object.where(), parsed.tile & gid::number);
                if (parsed.kind.empty()) parsed.kind = tile.tileset->info(tile.id).kind;
                if (parsed.width <= 0) parsed.width = tile.tileset->area_of(tile.id).width;
                if (parsed.height <= 0) parsed.height = tile.tileset->area_of(tile.id).height;
            }
            layer.objects.push_back(std::move(parsed));
        }
        if (node.text("draworder") != "index") std::ranges::stable_sort(layer.objects, {}, &MapObject::y);
    }

    /// Overrides whatever `node` gives.
    void apply(const TiledNode& node, MapObject& object) {
        map_.unread.add_if(node.has_properties(), "object properties");
        object.is_text = object.is_text || node.child("text");
        object.name = node.find("name").value_or(object.name);
        if (!node.kind().empty()) object.kind = node.kind();
        object.x = node.decimal("x");
        object.y = node.decimal("y");
        object.width = node.decimal("width", object.width);
        object.height = node.decimal("height", object.height);
        object.degrees = node.decimal("rotation", object.degrees);
        object.visible = node.boolean("visible", object.visible);
        object.tile = static_cast<Gid>(node.number("gid", 0, UINT32_MAX, object.tile));
        constexpr std::array shapes{"ellipse", "point", "polygon", "polyline"};
        for (size_t i = 0; i < shapes.size(); ++i) {
            if (!node.child(shapes[i]) || node.text(shapes[i]) == "false") continue;
            object.outline = static_cast<Outline>(i + 1);
            if (object.outline >= Outline::polygon) object.points = parse_points(node, shapes[i]);
        }
    }

    const MapObject& from_template(const TiledNode& user, const std::string& path) {
        if (templates_.contains(path)) return templates_[path];
        const TiledNode root = follow(user, path, host_, [](const InputPtr& input) { return TiledNode::read(*input); });
        const auto node = root.child("object");
        if (!node) fail(root.where(), "the template has no object");
        MapObject& object = templates_[path];
        apply(*node, object);
        if (const auto tileset = root.child("tileset"); tileset && object.tile != 0) {
            // A template numbers tiles on its own, and Tiled lists its tileset in the map too.
            const std::filesystem::path wanted = resolve_reference(path, tileset->text("source"));
            const auto likeness = [&](const MapTileset& one) {
                const std::filesystem::path own = one.tileset.path;
                return std::pair(own.stem() == wanted.stem(), own.lexically_normal() == wanted.lexically_normal());
            };
            const auto owner = std::ranges::max_element(map_.tilesets, {}, likeness);
            if (owner == map_.tilesets.end() || !likeness(*owner).first)
                fail(tileset->where(), "the template's tileset is not in the map; save the map again in Tiled");
            object.tile += owner->first_gid - tileset->integer("firstgid", 1, gid::limit);
        }
        return object;
    }

    void move_to_origin() {
        Rect bounds;
        for (const Layer& layer : map_.layers) bounds = unite(bounds, rect_at(layer.origin, layer.tiles.size()));
        map_.size = limit::whole_map.check(map_.where, std::max(1, bounds.width), std::max(1, bounds.height));
        if (std::max(std::abs(bounds.x), std::abs(bounds.y)) > limit::map.side)
            fail(map_.where, "the map starts past the limit of {} cells from 0,0", limit::map.side);
        const Point shift{bounds.x * map_.tile_size.width, bounds.y * map_.tile_size.height};
        for (Layer& layer : map_.layers) {
            layer.origin = layer.origin - bounds.origin();
            for (MapObject& object : layer.objects) {
                object.x -= shift.x;
                object.y -= shift.y;
            }
        }
        map_.image_shift = Point{} - shift;
        map_.unread.add_if(shift != Point{}, "where the infinite map starts");
    }

    Host& host_;
    bool infinite_;
    Map map_;
    int64_t cells_left_ = 2 * limit::whole_map.area;
    std::vector<bool> known_;
    std::map<std::string, MapObject> templates_;
};

bool is_map(const TiledNode& root) {
    return root.tag() == "map" || (root.is_json() && root.child("layers"));
}

}  // namespace

bool is_tiled(Input& input) {
    const std::string extension = extension_of(input.name());
    if (extension == "txt" || extension == "csv") return false;
    if (extension == "tmx" || extension == "tmj" || extension == "tsx" || extension == "tsj" || extension == "json" ||
        extension == "xml")
        return true;
    const std::string start(trim(input.peek(64), " \t\r\n\xef\xbb\xbf"));
    return start.starts_with("<?xml") || start.starts_with("<map") || start.starts_with("<tileset") ||
           (start.starts_with('{') && start.find("\":") != std::string::npos);
}

Map read_map(Input& input, Host& host) {
    const TiledNode root = TiledNode::read(input);
    if (!is_map(root))
        fail(root.where(), "expected a Tiled map but found {}",
             root.tag().empty() ? "other JSON" : "'" + root.tag() + "'");
    return MapReader(root, host).take();
}

Tileset read_tileset(Input& input, Host& host) {
    const TiledNode root = TiledNode::read(input);
    if (!is_map(root)) {
        if (root.tag() != "tileset" && !root.find("tilewidth")) fail(root.where(), "expected a Tiled tileset or map");
        Tileset tileset = parse_tileset(root, host);
        if (input.name() != "standard input") tileset.path = input.name();
        return tileset;
    }
    std::optional<Tileset> chosen;
    for (const TiledNode& node : root.children("tileset", "tilesets")) {
        Tileset tileset = parse_tileset(node, host);
        if (!tileset.terrain_sets.empty()) return tileset;
        if (!chosen) chosen = std::move(tileset);
    }
    if (!chosen) fail(root.where(), "the map has no tileset");
    return *chosen;
}

}  // namespace gk
