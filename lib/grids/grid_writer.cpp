#include "grids/grid_writer.hpp"

#include "base/text.hpp"

namespace gk {
namespace {

template <class Encode>
void write_strips(Output& output, const LazyLevel& level, Host& host, Encode encode) {
    stream_cells(
        level.size, [&](Rect strip, Bytes& bytes) { encode(level.cells(0, strip), bytes); },
        [&](ByteView bytes) { output.write(bytes); }, host);
}

void write_lines(Output& output, const LazyLevel& level, const std::array<std::string, max_kinds>& spellings,
                 bool separated, Host& host) {
    write_strips(output, level, host, [&](const Grid& cells, Bytes& text) {
        for (int y = 0; y < cells.height(); ++y) {
            for (const uint8_t code : cells.row(y))
                for (const char c : spellings[code]) text.push_back(c);
            if (separated) text.pop_back();
            text.push_back('\n');
        }
    });
}

}  // namespace

void write_text_grid(Output& output, const LazyLevel& level, const Legend& legend, Host& host) {
    std::array<std::string, max_kinds> symbols;
    for (const Kind& kind : legend.kinds) {
        if (legend.find(kind.symbol) != &kind || printable(kind.symbol) != kind.symbol)
            fail(level.where, "code {} has no symbol of its own, so text would lose it; write .csv", kind.code);
        symbols[kind.code] = kind.symbol;
    }
    write_lines(output, level, symbols, false, host);
}

void write_csv_grid(Output& output, const LazyLevel& level, Host& host) {
    std::array<std::string, max_kinds> numbers;
    for (int code = 0; code < max_kinds; ++code) numbers[code] = fmt::format("{},", code);
    write_lines(output, level, numbers, true, host);
}

void write_byte_grid(Output& output, const LazyLevel& level, Host& host) {
    write_strips(output, level, host,
                 [](const Grid& cells, Bytes& bytes) { bytes.assign(cells.values().begin(), cells.values().end()); });
}

void write_nibble_grid(Output& output, const LazyLevel& level, NibbleOrder order, Host& host) {
    write_strips(output, level, host,
                 [&](const Grid& cells, Bytes& bytes) { pack_nibbles(cells.values(), bytes, order); });
}

}  // namespace gk
