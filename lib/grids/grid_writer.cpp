#include "grids/grid_writer.hpp"

#include "base/text.hpp"

namespace gk {
namespace {

template <class Encode>
void write_strips(Output& output, const Map& map, Host& host, Encode encode) {
    stream_cells(
        whole(map.size), [&](Rect strip, Bytes& bytes) { encode(map.codes().in(strip), bytes); },
        [&](ByteView bytes) { output.write(bytes); }, host);
}

void write_lines(Output& output, const Map& map, const std::array<std::string, max_kinds>& spellings, bool separated,
                 Host& host) {
    write_strips(output, map, host, [&](const Grid& cells, Bytes& text) {
        for (int y = 0; y < cells.height(); ++y) {
            for (const uint8_t code : cells.row(y))
                for (const char c : spellings[code]) text.push_back(c);
            if (separated) text.pop_back();
            text.push_back('\n');
        }
    });
}

}  // namespace

void write_text_grid(Output& output, const Map& map, Host& host) {
    const Legend& legend = *map.legend;
    std::array<std::string, max_kinds> symbols;
    for (const Kind& kind : legend.kinds) {
        if (legend.find(kind.symbol) != &kind || printable(kind.symbol) != kind.symbol)
            fail(map.where, "code {} has no symbol of its own, so text would lose it; write .csv", kind.code);
        symbols[kind.code] = kind.symbol;
    }
    write_lines(output, map, symbols, false, host);
}

void write_csv_grid(Output& output, const Map& map, Host& host) {
    std::array<std::string, max_kinds> numbers;
    for (int code = 0; code < max_kinds; ++code) numbers[code] = fmt::format("{},", code);
    write_lines(output, map, numbers, true, host);
}

void write_tile_id_grid(Output& output, const Map& map, Host& host) {
    const Cells<Gid>& cells = map.cell_layers().at(0)->tiles;
    const Gid first = map.tilesets.empty() ? 1 : map.tilesets[0].first_gid;
    const auto encode = [&](Rect strip, Bytes& text) {
        const Plane<Gid> tiles = cells.in(strip);
        for_each_point(tiles.bounds(), [&](Point p) {
            std::ranges::copy(std::to_string(tiles[p] == 0 ? -1 : static_cast<int32_t>(tiles[p] - first)),
                              std::back_inserter(text));
            text.push_back(p.x + 1 < strip.width ? ',' : '\n');
        });
    };
    stream_cells(
        whole(map.size), encode, [&](ByteView bytes) { output.write(bytes); }, host);
}

void write_byte_grid(Output& output, const Map& map, Host& host) {
    write_strips(output, map, host,
                 [](const Grid& cells, Bytes& bytes) { bytes.assign(cells.values().begin(), cells.values().end()); });
}

void write_nibble_grid(Output& output, const Map& map, NibbleOrder order, Host& host) {
    write_strips(output, map, host,
                 [&](const Grid& cells, Bytes& bytes) { pack_nibbles(cells.values(), bytes, order); });
}

}  // namespace gk
