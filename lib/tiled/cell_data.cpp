#include <zstd.h>

#include "base/base64.hpp"
#include "base/inflate.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "tiled/parts.hpp"

namespace gk {
namespace {

/// Never makes more than `count` tiles and one byte, however far the data would expand.
std::vector<Gid> decompress(ByteView stored, const std::string& method, size_t count, const TiledNode& node) {
    const size_t room = count * sizeof(Gid) + 1;
    const auto space = std::make_unique_for_overwrite<Gid[]>(count + 1);  // NOLINT(*-avoid-c-arrays)
    size_t size = 0;
    bool sound = true;
    if (method.empty()) {
        size = std::min(stored.size(), room);
        std::copy_n(stored.begin(), size, reinterpret_cast<uint8_t*>(space.get()));
    } else if (method == "zstd") {
        size = ZSTD_decompress(space.get(), room, stored.data(), stored.size());
        sound = ZSTD_isError(size) == 0;
    } else if (method == "zlib" || method == "gzip") {
        const Inflated inflated = inflate_whole(stored, {reinterpret_cast<uint8_t*>(space.get()), room},
                                                method == "zlib" ? DeflateWrapper::zlib : DeflateWrapper::gzip);
        size = inflated.length;
        sound = inflated.outcome == Inflated::whole;
    } else {
        fail(node.where(), "compression is '{}'; expected zlib, gzip or zstd", method);
    }
    if (!sound || size == room)
        fail(node.where(), "the layer data is damaged, or holds more than the layer's {} cells", count);
    return {space.get(), space.get() + size / sizeof(Gid)};
}

std::vector<Gid> parse_csv(std::string_view text, size_t expected, const TiledNode& node) {
    std::vector<Gid> tiles;
    tiles.reserve(std::min(expected, text.size() / 2 + 1));
    text = trim(text);
    const char* const end = text.data() + text.size();
    const auto past_blanks = [&](const char* at) {
        while (at < end && static_cast<uint8_t>(*at) <= ' ') ++at;
        return at;
    };
    for (const char* at = text.data(); at < end;) {
        const auto [after, fault] = std::from_chars(past_blanks(at), end, tiles.emplace_back());
        const char* const next = past_blanks(after);
        if (fault != std::errc{} || (next < end && *next != ','))
            fail(node.where(), "item {} of the layer data, '{:.20}', is not a tile id", tiles.size() - 1,
                 trim({at, std::find(at, end, ',')}));
        at = next < end ? next + 1 : end;
    }
    return tiles;
}

/// `format` says how `holder`, which is a layer's data or one chunk of it, is encoded.
Plane<Gid> decode(const TiledNode& holder, const TiledNode& format, Size size, const std::string& layer) {
    const std::string encoding = format.text("encoding");
    std::vector<Gid> tiles;
    if (encoding == "base64") {
        const Bytes stored =
            decode_base64(holder.is_json() ? holder.json()["data"].string() : holder.xml().text().get(), holder);
        tiles = decompress(stored, format.text("compression"), size.area(), holder);
    } else if (!encoding.empty() && encoding != "csv") {
        fail(format.where(), "encoding is '{}'; expected csv or base64", encoding);
    } else if (holder.is_json()) {
        tiles = holder.json()["data"].numbers();
    } else if (encoding == "csv") {
        tiles = parse_csv(holder.xml().text().get(), size.area(), holder);
    } else {
        for (const TiledNode& tile : holder.children("tile", ""))
            tiles.push_back(static_cast<Gid>(tile.number("gid", 0, UINT32_MAX, 0)));
    }
    if (std::ssize(tiles) != size.area())
        fail(holder.where(), "layer '{}' has data for {} but {} needs {}", layer, count_of(std::ssize(tiles), "cell"),
             size, size.area());
    for (Gid& tile : tiles) tile = (tile & gid::number) == 0 ? 0 : tile;
    return {size, std::move(tiles)};
}

Rect area_of(const TiledNode& chunk) {
    const Point origin{chunk.integer("x", -limit::map.side, limit::map.side),
                       chunk.integer("y", -limit::map.side, limit::map.side)};
    return rect_at(origin, size_in_cells(chunk));
}

}  // namespace

Size size_in_cells(const TiledNode& node) {
    return {node.integer("width", 1, limit::map.side), node.integer("height", 1, limit::map.side)};
}

Bytes decode_base64(std::string_view text, const TiledNode& node) {
    std::optional<Bytes> bytes = parse_base64(text);
    if (!bytes) fail(node.where(), "the data is not base64");
    return std::move(*bytes);
}

Cells<Gid> parse_cell_data(const TiledNode& layer, int64_t& cells_left) {
    const std::string name = layer.text("name");
    const std::optional<TiledNode> data = layer.is_json() ? layer : layer.child("data");
    const auto spend = [&](Size size) {
        cells_left -= limit::whole_map.check(Location(layer.file()), size).area();
        if (cells_left < 0)
            fail(layer.where(), "the layers together are past the limit of {} cells", 2 * limit::whole_map.area);
        return size;
    };
    const Point origin{layer.integer("x", -limit::map.side, limit::map.side, 0),
                       layer.integer("y", -limit::map.side, limit::map.side, 0)};
    if (!data) return {Plane<Gid>(spend(size_in_cells(layer))), origin};
    const std::vector<TiledNode> chunks = data->children("chunk", "chunks");
    if (chunks.empty()) return {decode(*data, *data, spend(size_in_cells(layer)), name), origin};
    Rect bounds;
    for (const TiledNode& chunk : chunks) bounds = unite(bounds, area_of(chunk));
    Plane<Gid> tiles(spend(bounds.size()));
    for (const TiledNode& chunk : chunks) {
        const Rect area = area_of(chunk);
        tiles.paste(decode(chunk, *data, spend(area.size()), name), area.origin() - bounds.origin());
    }
    return {std::move(tiles), origin + bounds.origin()};
}

}  // namespace gk
