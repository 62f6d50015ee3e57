#include <cmath>

#include "base/limits.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "imageio/image_file.hpp"
#include "tiled/parts.hpp"

namespace gk {
namespace {

constexpr int max_tile_side = 8192;

TileInfo parse_tile(const TiledNode& node, Losses& unread, Host& host) {
    unread.add_if(node.child("objectgroup").has_value(), "tiles' collision shapes");
    unread.add_if(node.find("terrain").has_value(), "terrains of before Tiled 1.5");
    const double probability = node.decimal("probability", 1);
    if (probability < 0) fail(node.where(), "probability is {}; it can't be negative", probability);
    TileInfo tile{std::llround(probability * 1e6), node.kind(), node.properties(unread), {}, parse_image(node, host)};
    for (const TiledNode& step : node.children("animation/frame", "animation"))
        tile.animation.push_back({step.integer("tileid", 0, gid::limit), step.integer("duration", 0, 1 << 24)});
    const Size size = tile.image.pixels.size();
    tile.area =
        intersect(whole(size), {node.integer("x", 0, limit::image.side, 0), node.integer("y", 0, limit::image.side, 0),
                                node.integer("width", 0, limit::image.side, size.width),
                                node.integer("height", 0, limit::image.side, size.height)});
    return tile;
}

WangId parse_wang_id(const TiledNode& node, size_t terrains) {
    const std::string text = node.text("wangid");
    if (text.starts_with("0x"))
        fail(node.where(), "this terrain set is in the format of before Tiled 1.5; open it in Tiled and save it again");
    const std::vector<std::string_view> parts = split(trim(text, "[] "), ',');
    WangId id{};
    for (size_t d = 0; d < id.size(); ++d) {
        const auto number = parts.size() == id.size() ? parse_number<uint8_t>(trim(parts[d])) : std::nullopt;
        if (!number || *number > terrains)
            fail(node.where(), "wangid is '{:.60}'; expected eight numbers from 0 to {}", text, terrains);
        id[d] = *number;
    }
    return id;
}

TerrainSet parse_terrain_set(const TiledNode& node, Tileset& tileset) {
    const auto* const type = std::ranges::find(set_type_names, node.find("type").value_or("mixed"));
    if (type == set_type_names.end())
        fail(node.where(), "type is '{}'; expected one of {}", node.text("type"), join(set_type_names));
    TerrainSet set{node.text("name"), static_cast<SetType>(type - set_type_names.begin())};
    tileset.unread.add_if(node.has_properties(), "terrains' properties");
    for (const TiledNode& color : node.children("wangcolor", "colors")) {
        set.terrains.push_back(
            {color.text("name"), color.color("color").value_or(rgb(0)), color.integer("tile", -1, gid::limit, -1)});
        tileset.unread.add_if(color.has_properties(), "terrains' properties");
        tileset.unread.add_if(parse_decimal(color.text("probability")).value_or(1) != 1, "terrains' probabilities");
    }
    if (set.terrains.size() > 255) fail(node.where(), "past the limit of 255 terrains in a set");
    for (const TiledNode& tile : node.children("wangtile", "wangtiles")) {
        set.tiles.push_back({tile.integer("tileid", 0, gid::limit), parse_wang_id(tile, set.terrains.size())});
        if (!tileset.has_tile(set.tiles.back().tile))
            fail(tile.where(), "tile {} is past the tileset's {}", set.tiles.back().tile,
                 count_of(tileset.id_count(), "tile"));
    }
    return set;
}

void parse_placement(const TiledNode& node, Tileset& tileset) {
    tileset.margin = node.integer("margin", 0, max_tile_side, 0);
    tileset.spacing = node.integer("spacing", 0, max_tile_side, 0);
    tileset.fit_to_grid = node.text("tilerendersize") == "grid";
    if (node.find("fillmode").value_or("stretch") != "stretch")
        fail(node.where(), "the fill mode '{:.40}' is not supported; set it to stretch", node.text("fillmode"));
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
    }
}

Tileset parse_in_place(const TiledNode& node, Host& host) {
    Tileset tileset{node.text("name"),
                    {node.integer("tilewidth", 1, max_tile_side), node.integer("tileheight", 1, max_tile_side)},
                    parse_image(node, host)};
    tileset.where = node.file();
    tileset.properties = node.properties(tileset.unread);
    tileset.unread.add_if(!node.text("class").empty(), "the tileset's class");
    parse_placement(node, tileset);
    if (tileset.grid().area() > gid::limit) fail(node.where(), "past the limit of {} tiles", gid::limit);
    for (const TiledNode& tile : node.children("tile", "tiles"))
        tileset.tiles[tile.integer("id", 0, gid::limit)] = parse_tile(tile, tileset.unread, host);
    for (const auto& [id, tile] : tileset.tiles)
        for (const AnimationStep& step : tile.animation)
            if (!tileset.has_tile(step.tile))
                fail(node.where(), "the animation of tile {} shows tile {}, which is past the tileset", id, step.tile);
    for (const TiledNode& set : node.children("wangsets/wangset", "wangsets"))
        tileset.terrain_sets.push_back(parse_terrain_set(set, tileset));
    return tileset;
}

}  // namespace

ImageFile parse_image(const TiledNode& owner, Host& host) {
    const std::optional<TiledNode> node = owner.is_json() ? owner : owner.child("image");
    if (!node) return {};
    const std::string source = node->text(owner.is_json() ? "image" : "source");
    if (source.empty() && node->child("data"))
        fail(node->where(), "an image stored inside the file can't be read; save it as its own file");
    if (source.empty()) return {};
    ImageFile image{resolve_reference(owner.file(), source),
                    node->color(owner.is_json() ? "transparentcolor" : "trans")};
    image.pixels =
        follow(*node, image.path, host, [&](const InputPtr& input) { return load_image(input, host, as_stored); });
    if (image.transparent) std::ranges::replace(image.pixels.values(), *image.transparent, Color{});
    return image;
}

Tileset parse_tileset(const TiledNode& node, Host& host) {
    const std::optional<std::string> source = node.find("source");
    if (!source) return parse_in_place(node, host);
    const std::string path = resolve_reference(node.file(), *source);
    const TiledNode root = follow(node, path, host, [](const InputPtr& input) { return TiledNode::read(*input); });
    if (root.tag() != "tileset" && !root.tag().empty())
        fail(root.where(), "expected a tileset but found '{}'", root.tag());
    Tileset tileset = parse_in_place(root, host);
    tileset.path = path;
    return tileset;
}

}  // namespace gk
