#include "base/limits.hpp"
#include "base/paths.hpp"
#include "tiled/parts.hpp"
#include "tiled/tiled.hpp"

namespace gk {
namespace {

bool is_map(const TiledNode& root) {
    return root.tag() == "map" || (root.is_json() && root.child("layers"));
}

int64_t count_tile_layers(const TiledNode& parent) {
    int64_t count = 0;
    for (const TiledNode& node : parent.children("*", "layers")) {
        if (node.tag() == "layer") ++count;
        if (node.tag() == "group") count += count_tile_layers(node);
    }
    return count;
}

/// The box round the chunks that have a tile.
Rect filled_chunks(const Cells<Gid>& tiles) {
    Rect filled;
    tiles.for_each_row(tiles.area(), [&](Point first, std::span<const Gid> row) {
        for (int x = 0; x < std::ssize(row); ++x)
            if (row[x] != 0)
                filled = unite(
                    filled,
                    rect_at(Point{floor_div(first.x + x, chunk_side), floor_div(first.y, chunk_side)} * chunk_side,
                            {chunk_side, chunk_side}));
    });
    return filled;
}

void move_to_origin(Map& map, Infinite& infinite) {
    Rect bounds;
    for (const Layer& layer : map.layers) {
        bounds = unite(bounds, layer.tiles.area());
        infinite.filled = unite(infinite.filled, filled_chunks(layer.tiles));
    }
    map.size = limit::whole_map.check(map.where, std::max(1, bounds.width), std::max(1, bounds.height));
    if (std::max(std::abs(bounds.x), std::abs(bounds.y)) > limit::map.side)
        fail(map.where, "the map starts past the limit of {} cells from 0,0", limit::map.side);
    infinite.first_cell = bounds.origin();
    if (infinite.filled.empty()) infinite.filled = {0, 0, 1, 1};
    infinite.filled = infinite.filled.moved(Point{} - bounds.origin());
    for (Layer& layer : map.layers)
        if (!layer.tiles.empty()) layer.tiles.move(Point{} - bounds.origin());
}

Tileset sound(const Tileset& tileset, Host& host, Use use) {
    for (const Flaw& flaw : tileset.flaws)
        if (flaw.spoils <= use) throw Error({}, flaw.text);
    for (const Flaw& flaw : tileset.flaws) host.warn({}, flaw.text);
    if (use < Use::pictures) return tileset;
    const auto check = [](const PicturePtr& picture) {
        if (picture && !picture->fault().empty()) throw Error({}, picture->fault());
    };
    check(tileset.sheet);
    for (const auto& [id, tile] : tileset.tiles) check(tile.image);
    return tileset;
}

}  // namespace

bool is_tiled(Input& input) {
    const std::string extension = extension_of(input.name());
    if (extension == "txt" || extension == "csv") return false;
    if (extension == "tmx" || extension == "tmj" || extension == "tsx" || extension == "tsj" || extension == "json" ||
        extension == "xml")
        return true;
    const std::string start = input.peek_text(64);
    return start.starts_with("<?xml") || start.starts_with("<map") || start.starts_with("<tileset") ||
           (start.starts_with('{') && start.find("\":") != std::string::npos);
}

TiledReader::TiledReader(Host& host) : files_(std::make_shared<TiledFiles>(host, true)) {}

Host& TiledReader::host() const {
    return files_->host();
}

Map TiledReader::read_map(Input& input) const {
    const TiledNode root = TiledNode::read(input);
    if (!is_map(root))
        fail(root.where(), "expected a Tiled map but found {}",
             root.tag().empty() ? "other JSON" : "'" + root.tag() + "'");
    const bool infinite = root.boolean("infinite");
    int64_t cells_left = 2 * limit::whole_map.area;
    if (!infinite) {
        const Size size = limit::whole_map.check(root.where(), size_in_cells(root));
        limit::check_layers(root.where(), count_tile_layers(root), size);
    }
    const auto read_cells = [&](const TiledNode& node, Layer& layer) {
        const std::optional<TiledNode> data = node.is_json() ? node : node.child("data");
        if (data && data->text("encoding") == "base64") layer.compression = data->text("compression");
        if (!infinite || !node.children("data/chunk", "chunks").empty())
            layer.tiles = parse_cell_data(node, cells_left);
    };
    Map map = parse_map(root, {*files_, [&](const TiledNode& node) { return files_->tileset(node); }, read_cells});
    map.name = stem_of(input.name());
    if (map.infinite) move_to_origin(map, *map.infinite);
    return map;
}

Tileset read_tileset(Input& input, Host& host, Use use) {
    TiledFiles files(host, use >= Use::pictures);
    const TiledNode root = TiledNode::read(input);
    if (!is_map(root)) {
        if (root.tag() != "tileset" && !root.find("tilewidth")) fail(root.where(), "expected a Tiled tileset or map");
        Tileset tileset = sound(*files.tileset(root), host, use);
        if (input.name() != "standard input") tileset.path = input.name();
        return tileset;
    }
    TilesetPtr chosen;
    for (const TiledNode& node : root.children("tileset", "tilesets")) {
        const TilesetPtr tileset = files.tileset(node);
        if (!tileset->terrain_sets.empty() || tileset->is_missing()) return sound(*tileset, host, use);
        if (!chosen) chosen = tileset;
    }
    if (!chosen) fail(root.where(), "the map has no tileset");
    return sound(*chosen, host, use);
}

}  // namespace gk
