#include <cmath>

#include "base/text.hpp"
#include "grids/grid_reader.hpp"
#include "map/losses.hpp"

namespace gk {
namespace {

/// Spreadsheets may quote a number, pad it, or write it as 2.0, 2,0 or 2.00E+00.
constexpr std::string_view padding = " \t\"'";

std::optional<int64_t> parse_cell(std::string_view field) {
    if (const auto plain = parse_number<int64_t>(field)) return plain;
    if (field.starts_with('+')) field.remove_prefix(1);
    if (field.find_first_of("eE") != std::string_view::npos) {
        const double value = parse_decimal(field).value_or(-1);
        if (value >= 0 && value < nibble_kinds && value == std::floor(value)) return static_cast<int>(value);
    }
    const size_t point = field.find_first_of(".,");
    if (point != std::string_view::npos && field.size() - point <= 3 &&
        field.find_first_not_of('0', point + 1) == std::string_view::npos)
        field = field.substr(0, point);
    return parse_number<int64_t>(field);
}

char separator_of(std::string_view row) {
    for (const char separator : {';', '\t', ',', '|'})
        if (trim(row).find(separator) != std::string_view::npos) return separator;
    return ' ';
}

std::vector<std::string_view> fields_of(std::string_view line, char separator) {
    std::vector<std::string_view> fields = split(line, separator);
    for (std::string_view& field : fields) field = trim(field, padding);
    if (separator == ' ') std::erase(fields, "");
    while (!fields.empty() && fields.back().empty()) fields.pop_back();
    return fields;
}

bool is_word(std::string_view field) {
    return !field.empty() && !parse_cell(field);
}

bool has_digit(std::string_view line) {
    return line.find_first_of("0123456789") != std::string_view::npos;
}

size_t first_filled(std::span<const std::string_view> fields) {
    return std::ranges::find_if_not(fields, &std::string_view::empty) - fields.begin();
}

/// A title starts with a word and is at least half words; a row with a typing slip is not.
bool is_title(std::span<const std::string_view> fields) {
    const std::string_view first = fields[first_filled(fields)];
    const auto filled = std::ranges::count_if(fields, [](std::string_view field) { return !field.empty(); });
    return is_word(first) && first.find_first_not_of("0123456789.,-") != std::string_view::npos &&
           2 * std::ranges::count_if(fields, is_word) >= filled;
}

/// Cells are codes, or else what Tiled exports: tile ids, with flips in the top bits of 32, and -1 for no tile.
class CellSpeller {
public:
    CellSpeller(Map& map, const GridOptions& options)
        : map_(map), code_count_(options.codes()), keeps_tiles_(options.has_tileset && !options.legend) {}

    template <class Where>
    uint8_t spell(std::string_view field, const Where& where) {
        if (field.empty()) fail(where(), "the cell is empty; expected a code");
        const int64_t number = parse_cell(field).value_or(INT64_MIN);
        const auto bits = static_cast<uint32_t>(number);
        const int id = number == -1 ? 0 : static_cast<int>(bits & gid::number);
        if (number < INT32_MIN || number > UINT32_MAX || id > gid::limit) refuse(field, where());
        has_empty_ = has_empty_ || number == -1;
        has_tile_0_ = has_tile_0_ || (number != -1 && id == 0);
        has_flips_ = has_flips_ || (number != -1 && bits > gid::number);
        if (id >= code_count_ && ++past_codes_ == 1) first_past_codes_ = {field, where()};
        if (keeps_tiles_) cells_.push_back(number == -1 ? 0 : bits + 1);
        if (keeps_tiles_ && id >= code_count_) return 0;
        std::optional<uint8_t>& spelling = id < max_kinds ? codes_[id] : tiles_[id];
        if (!spelling)
            spelling = add_spelling(map_, {.number = id,
                                           .description = id < code_count_ ? "" : fmt::format("tile {}", id),
                                           .first_use = where()});
        return *spelling;
    }

    /// Row by row, if the file is of tile ids and there is a tileset for them.
    std::vector<Gid> take_tiles() {
        return has_empty_ || has_flips_ || past_codes_ > 0 ? std::move(cells_) : std::vector<Gid>();
    }

    void finish(bool has_legend) {
        // One large number among codes is likelier a typing slip than a tile.
        if (past_codes_ == 1 && !has_empty_ && !has_flips_) refuse(first_past_codes_.first, first_past_codes_.second);
        map_.unread.add_if(has_flips_, "flips");
        if (!has_legend) map_.unread.add(lost_as_tile_ids(map_, has_empty_, has_tile_0_));
    }

    [[noreturn]] void refuse(std::string_view field, const Location& where) const {
        fail(where, "'{:.40}' is not a cell code; expected a whole number from 0 to {}, or Tiled's tile ids{}", field,
             code_count_ - 1, is_word(field) ? " (it exports a tile's name property in their place)" : "");
    }

private:
    Map& map_;
    int code_count_;
    bool keeps_tiles_;
    std::vector<Gid> cells_;
    std::array<std::optional<uint8_t>, max_kinds> codes_;
    std::map<int, std::optional<uint8_t>> tiles_;
    bool has_empty_ = false;
    bool has_tile_0_ = false;
    bool has_flips_ = false;
    int64_t past_codes_ = 0;
    std::pair<std::string_view, Location> first_past_codes_;
};

/// A quote or the separator may itself be a symbol, which a spreadsheet then saves in quotes.
std::vector<std::string_view> symbols_of(std::string_view line, char separator, const Legend& legend) {
    const std::string quoted{'"', separator, '"'};
    const bool has_separator = legend.find(std::string_view(&separator, 1)) != nullptr;
    std::vector<std::string_view> cells;
    for (size_t at = 0, end = 0; at <= line.size(); at = end + 1) {
        const size_t skipped = has_separator && line.substr(at).starts_with(quoted) ? quoted.size() : 0;
        end = std::min(line.find(separator, at + skipped), line.size());
        std::string_view cell = trim(line.substr(at, end - at), " \t");
        if (cell == R"("""")" || (cell.size() == 3 && cell[0] == '"' && cell[2] == '"')) cell = cell.substr(1, 1);
        cells.push_back(legend.find(cell) != nullptr ? cell : trim(cell, padding));
    }
    return cells;
}

/// A sheet of a game's symbols as a typed level, with open space for each empty cell. Nothing if it is of numbers.
std::optional<std::string> typed_level(const std::vector<std::string_view>& lines, const Location& file,
                                       const Legend& legend, Host& host) {
    const auto is_symbol = [&](std::string_view field) { return is_word(field) && legend.find(field) != nullptr; };
    const auto has_symbol = [&](std::string_view line) {
        return std::ranges::any_of(fields_of(line, separator_of(line)), is_symbol);
    };
    const auto last = std::find_if(lines.rbegin(), lines.rend(),
                                   [&](std::string_view line) { return has_symbol(line) || has_digit(line); });
    if (last == lines.rend() || !has_symbol(*last)) return std::nullopt;
    const char separator = separator_of(*last);
    const auto is_long = [](std::string_view cell) { return !cell.empty() && character_length(cell) < cell.size(); };
    std::string text;
    int64_t number = 0;
    int64_t empty_last_row = 0;
    bool fills_last_column = false;
    for (const std::string_view line : lines) {
        ++number;
        const std::vector<std::string_view> cells = symbols_of(line, separator, legend);
        const auto filled = std::ssize(cells) - std::ranges::count_if(cells, &std::string_view::empty);
        if (const auto words = std::ranges::find_if(cells, is_long); words != cells.end()) {
            if (2 * std::ranges::count_if(cells, is_symbol) >= filled)
                fail(file.line(number, words->data() - line.data() + 1),
                     "'{:.40}' is more than one symbol; give each a cell, and move notes above the grid", *words);
            text += line;
        } else if (cells.size() > 1 || filled > 0) {
            for (const std::string_view cell : cells) text += cell.empty() ? legend.open_space().symbol : cell;
            empty_last_row = filled == 0 ? number : 0;
            fills_last_column = fills_last_column || !cells.back().empty();
        }
        text += '\n';
    }
    if (empty_last_row > 0 || !fills_last_column)
        host.warn(empty_last_row > 0 ? file.line(empty_last_row) : file,
                  fmt::format("taking the empty last {} for open space; delete it, or type '{}' in it",
                              empty_last_row > 0 ? "row" : "column", legend.open_space().symbol));
    return text;
}

}  // namespace

Map read_csv_grid(std::string_view text, const Location& file, const GridOptions& options, Host& host) {
    const std::vector<std::string_view> lines = split_lines(text);
    if (options.legend && options.legend->describes_game())
        if (const auto typed = typed_level(lines, file, *options.legend, host))
            return read_text_grid(*typed, file, options, host);
    const auto last = std::find_if(lines.rbegin(), lines.rend(), has_digit);
    const char separator = last == lines.rend() ? ',' : separator_of(*last);
    const size_t row_fields = last == lines.rend() ? 0 : fields_of(*last, separator).size();

    RowCollector rows(file, text.size() / 2 + 1);
    CellSpeller speller(rows.map(), options);
    std::optional<size_t> indent;
    Bytes row;
    int64_t number = 0;
    for (const std::string_view line : lines) {
        ++number;
        const std::vector<std::string_view> fields = fields_of(line, separator);
        if (fields.empty()) continue;
        if (!indent && is_title(fields)) {
            const bool padded = options.size && !std::ranges::all_of(fields, is_word);
            pass_title(file.line(number), fields.size() == row_fields || padded, "write its cells as numbers", host);
            continue;
        }
        // Empty columns at the left are passed over only if every row has them.
        if (!indent) indent = first_filled(fields);
        if (first_filled(fields) < *indent)
            fail(file.line(number), "row starts further left than the first row; fill in the empty cells");
        row.clear();
        for (const std::string_view field : std::span(fields).subspan(*indent))
            row.push_back(speller.spell(field, [&] { return file.line(number, field.data() - line.data() + 1); }));
        rows.add_row(row, number, fields.back().data() + fields.back().size() - line.data() + 1);
    }
    if (std::vector<Gid> tiles = speller.take_tiles(); !tiles.empty()) {
        const Size size = rows.finish(std::nullopt, std::nullopt).size;
        return {.size = size,
                .layers = {{.name = layer_name(0), .id = 1, .tiles = Plane<Gid>(size, std::move(tiles))}},
                .has_tiles = true};
    }
    speller.finish(options.legend.has_value());
    return rows.finish(options.size, std::nullopt);
}

}  // namespace gk
