#include "godot/cell_data.hpp"

#include "base/base64.hpp"

namespace gk::godot {
namespace {

struct CellRecord {
    int16_t x;
    int16_t y;
    TileName tile;
};
static_assert(sizeof(CellRecord) == 12);

/// Base64 takes three bytes at a time, and the version number before the cells has two. So each strip leaves its first
/// byte and its last two as they are, to be encoded with its neighbors'.
constexpr size_t loose_bytes = 3;

}  // namespace

void write_cells(Output& output, const Map& map, const Layer& layer, const TileSet& tiles, Host& host) {
    const Point first = map.infinite ? map.infinite->first_cell : Point{};
    const Rect area = layer.tiles.area();
    const Rect numbered = rect_at(area.origin() + first, area.size());
    if (!area.empty() && intersect(numbered, {INT16_MIN, INT16_MIN, 1 << 16, 1 << 16}) != numbered)
        fail(map.where, "Godot numbers cells from {} to {}, and layer '{}' goes past that", INT16_MIN, INT16_MAX,
             layer.name);
    const auto encode = [&](Rect strip, Bytes& encoded) {
        const Plane<Gid> cells = layer.tiles.in(strip);
        const Point corner = strip.origin() + first;
        std::vector<CellRecord> records;
        records.reserve(cells.values().size());
        for_each_point(cells.bounds(), [&](Point p) {
            if (const TileName name = tiles.name_of(cells[p]); name.source != TileName::no_source)
                records.push_back({static_cast<int16_t>(corner.x + p.x), static_cast<int16_t>(corner.y + p.y), name});
        });
        if (records.empty()) return;
        const ByteView bytes = view_as<uint8_t>(std::span<const CellRecord>(records));
        encoded = {bytes.front(), bytes[bytes.size() - 2], bytes.back()};
        append_base64(encoded, bytes.subspan(1, bytes.size() - loose_bytes));
    };
    Bytes left{0, 0};
    const auto write_left = [&] {
        Bytes text;
        append_base64(text, left);
        output.write(text);
    };
    const auto write = [&](ByteView encoded) {
        if (encoded.empty()) return;
        left.push_back(encoded[0]);
        write_left();
        output.write(encoded.subspan(loose_bytes));
        left = {encoded[1], encoded[2]};
    };
    output.print("tile_map_data = PackedByteArray(\"");
    stream_cells(area, encode, write, host, 1 << 18);
    write_left();
    output.print("\")\n");
}

}  // namespace gk::godot
