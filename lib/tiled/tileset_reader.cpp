#include "base/limits.hpp"
#include "tiled/parts.hpp"

namespace gk {
namespace {

std::shared_ptr<const Layer> parse_shapes(const TiledNode& tile) {
    const std::optional<TiledNode> group = tile.child("objectgroup");
    if (!group) return nullptr;
    Layer shapes = parse_layer_head(*group, Layer::of_objects);
    for (const TiledNode& object : group->children("object", "objects"))
        parse_object(object, shapes.objects.emplace_back());
    return std::make_shared<const Layer>(std::move(shapes));
}

/// Before Tiled 0.10 an animation was a run of properties.
void take_old_animation(TileInfo& tile) {
    if (!tile.animation.empty()) return;
    for (int step = 0;; ++step) {
        const auto id = parse_number<int>(property(tile.properties, fmt::format("animation-frame{}", step)));
        const auto delay = parse_number<uint16_t>(property(tile.properties, fmt::format("animation-delay{}", step)));
        if (!id || !delay || *id < 0 || *id > gid::limit) return;
        tile.animation.push_back({*id, *delay * 10});
    }
}

TileInfo parse_tile(const TiledNode& node, const std::string& folder, Tileset& tileset, TiledFiles& files) {
    TileInfo tile{node.decimal("probability", 1), node.kind(), parse_properties(node)};
    if (tile.probability < 0) {
        tileset.flaws.push_back(
            {node.where().part(fmt::format("probability is {}; it can't be negative", tile.probability)).text(),
             Use::tiles});
        tile.probability = 0;
    }
    for (const TiledNode& step : node.children("animation/frame", "animation"))
        tile.animation.push_back({step.integer("tileid", 0, gid::limit), step.integer("duration", 0, 1 << 24)});
    tile.image = files.picture(node, tileset.flaws, folder, tileset.tile_size);
    const Size size = tile.image ? tile.image->size : Size{};
    tile.area =
        intersect(whole(size), {node.integer("x", 0, limit::image.side, 0), node.integer("y", 0, limit::image.side, 0),
                                node.integer("width", 0, limit::image.side, size.width),
                                node.integer("height", 0, limit::image.side, size.height)});
    tile.shapes = parse_shapes(node);
    tile.extras = parse_extras(node,
                               "id type class probability terrain x y width height image imagewidth imageheight "
                               "transparentcolor animation objectgroup");
    return tile;
}

/// Before Tiled 1.2, JSON had objects keyed by id where it now has lists.
std::map<int, TiledNode> by_id(const TiledNode& owner, const char* tag, const char* key) {
    const std::optional<TiledNode> all = owner.is_json() ? owner.child(key) : std::nullopt;
    const std::vector<std::string> keys =
        all && all->json().is_object() ? all->json().keys() : std::vector<std::string>();
    std::map<int, TiledNode> found;
    size_t index = 0;
    int id = -1;
    for (const TiledNode& node : owner.children(tag, key)) {
        // A pack leaves out an id that follows the one before.
        id = keys.empty() ? node.integer("id", 0, gid::limit, node.is_json() ? std::optional(id + 1) : std::nullopt)
                          : parse_number<int>(keys[index++]).value_or(-1);
        if (id < 0 || id > gid::limit)
            fail(node.where(), "expected a tile id from 0 to the limit of {} as its name", gid::limit);
        found.insert_or_assign(id, node);
    }
    return found;
}

void parse_placement(const TiledNode& node, Tileset& tileset) {
    tileset.margin = node.integer("margin", 0, max_tile_side, 0);
    tileset.spacing = node.integer("spacing", 0, max_tile_side, 0);
    tileset.fit_to_grid = node.text("tilerendersize") == "grid";
    tileset.keeps_proportions = node.text("fillmode") == "preserve-aspect-fit";
    if (const auto offset = node.child("tileoffset"))
        tileset.offset = {offset->integer("x", -max_tile_side, max_tile_side, 0),
                          offset->integer("y", -max_tile_side, max_tile_side, 0)};
    const auto alignment =
        static_cast<int>(std::ranges::find(alignment_names, node.text("objectalignment")) - alignment_names.begin());
    if (alignment < std::ssize(alignment_names)) tileset.anchor = {alignment % 3, alignment / 3};
    if (const auto allowed = node.child("transformations")) {
        tileset.may_flip_across = allowed->boolean("hflip");
        tileset.may_flip_down = allowed->boolean("vflip");
        tileset.may_rotate = allowed->boolean("rotate");
        tileset.prefers_unturned = allowed->boolean("preferuntransformed");
    }
}

}  // namespace

Tileset parse_tileset(const TiledNode& node, TiledFiles& files) {
    // Tiled gives a collection that has no image yet the size 0.
    const int least = node.child("image") ? 1 : 0;
    Tileset tileset{node.text("name"),
                    {std::max(1, node.integer("tilewidth", least, max_tile_side)),
                     std::max(1, node.integer("tileheight", least, max_tile_side))}};
    const std::string folder = node.text("folder");
    tileset.where = node.file();
    tileset.sheet = files.picture(node, tileset.flaws, folder);
    tileset.properties = parse_properties(node);
    parse_placement(node, tileset);
    if (tileset.grid().area() > gid::limit) fail(node.where(), "past the limit of {} tiles", gid::limit);

    const std::map<int, TiledNode> tiles = by_id(node, "tile", "tiles");
    for (const auto& [id, tile] : tiles) tileset.tiles[id] = parse_tile(tile, folder, tileset, files);
    const std::map<int, TiledNode> old_types = by_id(node, "", "tilepropertytypes");
    for (const auto& [id, values] : by_id(node, "", "tileproperties"))
        tileset.tiles[id].properties =
            parse_old_properties(values, old_types.contains(id) ? std::optional(old_types.at(id)) : std::nullopt);
    for (auto& [id, tile] : tileset.tiles) {
        take_old_animation(tile);
        const auto stale = std::ranges::find_if(
            tile.animation, [&](const AnimationStep& step) { return !tileset.has_tile(step.tile); });
        if (stale != tile.animation.end() && !tileset.is_unmeasured())
            tileset.flaws.push_back(
                {node.where()
                     .part(fmt::format("the animation of tile {} shows tile {}, which is past the tileset", id,
                                       stale->tile))
                     .text()});
    }
    parse_terrain_sets(node, tiles, tileset);

    tileset.extras = parse_extras(
        node,
        "firstgid version tiledversion type name tilewidth tileheight spacing margin tilecount columns "
        "objectalignment tilerendersize fillmode tileoffset transformations folder image imagewidth imageheight "
        "transparentcolor tile tiles tileproperties tilepropertytypes terraintypes terrains wangsets");
    if (const int columns = node.integer("columns", 0, gid::limit, 0); columns > 0 && !tileset.sheet)
        tileset.extras.push_back({"columns", std::to_string(columns), "int"});
    return tileset;
}

}  // namespace gk
