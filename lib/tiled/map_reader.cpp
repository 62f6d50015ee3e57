#include <filesystem>

#include "base/limits.hpp"
#include "base/paths.hpp"
#include "tiled/parts.hpp"

namespace gk {
namespace {

Lattice parse_lattice(const TiledNode& root) {
    const int order = root.choice("renderorder", render_order_names);
    return {.orientation = static_cast<Orientation>(root.choice("orientation", orientation_names)),
            .order = {order % 2 == 0 ? 1 : -1, order < 2 ? 1 : -1},
            .shifts_columns = root.text("staggeraxis") == "x",
            .shifts_even = root.text("staggerindex") == "even",
            .side = root.integer("hexsidelength", 0, max_tile_side, 0)};
}

class MapReader {
public:
    MapReader(const TiledNode& root, const MapSources& sources) : sources_(sources) {
        if (root.boolean("infinite")) {
            map_.size = {root.integer("width", 0, limit::map.side, 0), root.integer("height", 0, limit::map.side, 0)};
            map_.infinite = {map_.size};
        } else {
            map_.size = size_in_cells(root);
        }
        map_.tile_size = {root.integer("tilewidth", 1, max_tile_side), root.integer("tileheight", 1, max_tile_side)};
        map_.where = root.file();
        map_.has_tiles = true;
        map_.lattice = parse_lattice(root);
        if (map_.lattice.orientation == Orientation::oblique)
            map_.flaws.push_back(
                {root.where().part("an oblique map can be converted and packed, but not drawn").text(), Use::pictures});
        map_.background = root.color("backgroundcolor");
        map_.parallax_origin = {root.decimal("parallaxoriginx"), root.decimal("parallaxoriginy")};
        map_.properties = parse_properties(root);
        map_.extras = parse_extras(root,
                                   "type tiledversion orientation renderorder width height tilewidth tileheight "
                                   "infinite hexsidelength staggeraxis staggerindex backgroundcolor parallaxoriginx "
                                   "parallaxoriginy tileset tilesets layers layer objectgroup imagelayer group "
                                   "packed");
        for (const TiledNode& node : root.children("tileset", "tilesets"))
            map_.tilesets.push_back({node.integer("firstgid", 1, gid::limit), sources.tileset(node)});
        std::ranges::stable_sort(map_.tilesets, {}, &MapTileset::first_gid);
        read_layers(root, -1);
    }

    Map take() { return std::move(map_); }

private:
    struct Template {
        MapObject object;
        std::string fault;
    };

    void read_layers(const TiledNode& group, int parent) {
        constexpr std::array<std::string_view, 4> tags{"layer", "objectgroup", "imagelayer", "group"};
        for (const TiledNode& node : group.children("*", "layers")) {
            const auto* const tag = std::ranges::find(tags, node.tag());
            if (tag == tags.end() && node.is_json())
                map_.unread.add(fmt::format("the layer of type '{:.40}'", node.tag()));
            if (tag == tags.end()) continue;
            Layer layer = parse_layer_head(node, static_cast<Layer::Type>(tag - tags.begin()));
            layer.parent = parent;
            const Look look = map_.look_of(layer);
            if (std::max(std::abs(look.offset.x), std::abs(look.offset.y)) > 1 << 26)
                fail(node.where(), "the layer's offset is past the limit of {} pixels", 1 << 26);
            if (const Property* const mode = find_property(layer.extras, "mode"))
                layer.flaws.push_back({node.where()
                                           .part(fmt::format("the blend mode '{:.40}' is unknown; expected one of {}",
                                                             mode->text, join(mixing_names)))
                                           .text(),
                                       Use::pictures});
            if (layer.type == Layer::of_cells) sources_.cells(node, layer);
            if (layer.type == Layer::of_objects) read_objects(node, layer);
            if (layer.type == Layer::of_image) layer.image = sources_.files.picture(node, layer.flaws);
            map_.layers.push_back(std::move(layer));
            if (map_.layers.back().type == Layer::group) read_layers(node, static_cast<int>(map_.layers.size()) - 1);
        }
    }

    void read_objects(const TiledNode& group, Layer& layer) {
        for (const TiledNode& node : group.children("object", "objects")) {
            MapObject& object = layer.objects.emplace_back();
            if (const auto source = node.find("template")) {
                const std::string path = resolve_reference(node.file(), *source);
                const Template& model = template_at(path, node);
                object = model.object;
                if (!model.fault.empty()) layer.flaws.push_back({model.fault, Use::tiles});
                TemplateLink link{path, {}, model.fault.empty()};
                for (const Property& given : parse_extras(node, ""))
                    link.given.push_back(given.name == "class" ? "type" : given.name);
                object.link = std::make_shared<const TemplateLink>(std::move(link));
            }
            parse_object(node, object);
            const TileRef tile = map_.find(object.tile);
            if (tile.tileset != nullptr && object.extent.x <= 0) object.extent.x = tile.tileset->area_of(tile.id).width;
            if (tile.tileset != nullptr && object.extent.y <= 0)
                object.extent.y = tile.tileset->area_of(tile.id).height;
        }
    }

    const Template& template_at(const std::string& path, const TiledNode& user) {
        const auto [entry, added] = templates_.try_emplace(path);
        try {
            if (added) entry->second.object = read_template(path, user);
        } catch (const Error& fault) {
            entry->second.fault = fault.what();
        }
        return entry->second;
    }

    MapObject read_template(const std::string& path, const TiledNode& user) {
        const TiledNode root = follow(user, [&] { return TiledNode::read(*sources_.files.host().open(path)); });
        const auto node = root.child("object");
        if (!node) fail(root.where(), "the template has no object");
        MapObject object;
        parse_object(*node, object);
        for (Property& one : object.properties) one.inherited = true;
        // A template numbers tiles on its own.
        if (const auto tileset = root.child("tileset"); tileset && object.tile != 0) {
            const int own_first_gid = tileset->integer("firstgid", 1, gid::limit);
            object.tile += first_gid_of(*tileset) - own_first_gid;
        }
        return object;
    }

    /// The map usually lists a template's tileset too, though perhaps by another path or in another format.
    int first_gid_of(const TiledNode& node) {
        const std::filesystem::path wanted =
            std::filesystem::path(resolve_reference(node.file(), node.text("source"))).lexically_normal();
        for (const MapTileset& entry : map_.tilesets)
            if (std::filesystem::path(entry.tileset->path).lexically_normal() == wanted) return entry.first_gid;
        const TilesetPtr own = sources_.files.tileset(node);
        for (const MapTileset& entry : map_.tilesets) {
            const bool alike =
                own->is_missing() || (own->name == entry.tileset->name && own->id_count() == entry.tileset->id_count());
            if (alike && stem_of(entry.tileset->path) == wanted.stem()) return entry.first_gid;
        }
        if (map_.next_gid() > gid::limit) fail(node.where(), "past the limit of {} tiles", gid::limit);
        return map_.tilesets.emplace_back(MapTileset{map_.next_gid(), own, true}).first_gid;
    }

    const MapSources& sources_;
    Map map_{};
    std::map<std::string, Template> templates_;
};

}  // namespace

Map parse_map(const TiledNode& root, const MapSources& sources) {
    return MapReader(root, sources).take();
}

}  // namespace gk
