#include "grids/grid_reader.hpp"

#include "base/limits.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"

namespace gk {
namespace {

constexpr Size usual_size{32, 22};

Map read_binary_grid(Input& input, const GridOptions& options) {
    const Size size = limit::whole_map.check(input.where(), options.size.value_or(usual_size));
    const Bytes bytes = input.read_all(limit::whole_map.area);
    const auto is_code = [&](uint8_t byte) { return byte < options.codes(); };
    Grid grid(size);
    if (bytes.size() == grid.values().size()) {
        const auto bad = std::ranges::find_if_not(bytes, is_code);
        if (bad != bytes.end())
            fail(input.where().byte(bad - bytes.begin()), "{} is not a cell code; expected 0 to {}", *bad,
                 options.codes() - 1);
        std::ranges::copy(bytes, grid.values().begin());
    } else if (bytes.size() == nibble_bytes(size.area())) {
        if (!options.size && std::ranges::all_of(bytes, [](uint8_t byte) { return byte < nibble_kinds; }))
            fail(input.where(), "this could be a {} level as nibbles or a smaller one as bytes; pass --size", size);
        unpack_nibbles(bytes, grid.values(), options.order);
    } else {
        fail(input.where(), "the file has {} but a {} level has {}, or {} as nibbles; pass its --size",
             count_of(std::ssize(bytes), "byte"), size, size.area(), nibble_bytes(size.area()));
    }
    Map map{size};
    std::array<std::optional<uint8_t>, max_kinds> spellings;
    for_each_point(grid.bounds(), [&](Point p) {
        auto& spelling = spellings[grid[p]];
        if (!spelling) spelling = add_spelling(map, {.number = grid[p], .first_use = input.where().cell(p)});
        grid[p] = *spelling;
    });
    add_layer(map, std::move(grid));
    return map;
}

bool is_named_as_text(std::string_view extension) {
    return extension == "txt" || extension == "csv" || extension == "tsv";
}

bool is_named_as_binary(std::string_view extension) {
    return extension == "lvl" || extension == "bin" || extension == "raw";
}

/// A typed level may be called .lvl too, so the name decides only where the length and the bytes allow.
bool is_binary(Input& input, const std::string& extension, const GridOptions& options, Host& host) {
    if (is_named_as_text(extension)) return false;
    const auto cells = static_cast<uint64_t>(std::min(options.size.value_or(usual_size).area(), limit::whole_map.area));
    const std::string start = input.peek(4096);
    const auto is_control = [](uint8_t c) { return c < ' ' && c != '\t' && c != '\r' && c != '\n'; };
    if (std::ranges::any_of(start, is_control)) return true;
    if (!start.empty() && start.find_first_not_of("\t\r\n") == std::string::npos &&
        (options.size || is_named_as_binary(extension)))
        return true;
    if (!is_named_as_binary(extension) && start.find('\n') != std::string::npos) return false;
    if (input.peek(nibble_bytes(cells) + 1).size() != nibble_bytes(cells)) return false;
    const std::vector<std::string_view> lines = split_lines(start);
    const bool has_rows =
        lines.size() > 2 || (lines.size() == 2 && !lines[0].empty() && lines[0].size() == lines[1].size());
    if (!has_rows ||
        !std::ranges::all_of(lines, [](std::string_view line) { return line.empty() || character_length(line) > 0; }))
        return true;
    host.warn(input.where(),
              "reading this as text, though it is as long as raw nibbles would be; if it is text, name it .txt");
    return false;
}

/// Whether the last row is numbers between separators that mean nothing in the legend.
bool is_separated(std::string_view text, const GridOptions& options) {
    text = trim(text, " \t\r\n,;");
    const std::string_view row = trim(text.substr(text.find_last_of("\r\n") + 1));
    const size_t first = row.find_first_of(",;\t ");
    if (first == std::string_view::npos || (options.legend && options.legend->find(row.substr(first, 1)) != nullptr))
        return false;
    // Only Tiled's export has negative numbers.
    const auto is_number = [](std::string_view field) { return parse_number<int32_t>(field).has_value(); };
    if (row.find('-') != std::string_view::npos) return std::ranges::all_of(split(row, ','), is_number);
    if (row.find_first_not_of("0123456789,;\t \"") != std::string_view::npos) return false;
    return options.legend || (first <= 4 && (row[first] != ' ' || row.find("  ") == std::string_view::npos));
}

}  // namespace

bool is_named_as_grid(const Input& input) {
    const std::string extension = extension_of(input.name());
    return is_named_as_text(extension) || is_named_as_binary(extension);
}

Map read_grid(Input& input, const GridOptions& options, Host& host) {
    const std::string extension = extension_of(input.name());
    if (is_binary(input, extension, options, host)) return read_binary_grid(input, options);
    const std::string text = input.read_text();
    const bool csv = extension == "csv" || extension == "tsv" || is_separated(text, options);
    return (csv ? read_csv_grid : read_text_grid)(text, input.where(), options, host);
}

void pass_title(const Location& line, bool could_be_row, std::string_view cure, Host& host) {
    if (could_be_row)
        host.warn(line, fmt::format("taking this line for a title, though it could be a row; if it is one, {}", cure));
    else
        host.explain(line, "taking this line for a title");
}

RowCollector::RowCollector(Location file, size_t likely_cells) : file_(std::move(file)) {
    cells_.reserve(std::min<size_t>(likely_cells, limit::whole_map.area));
    rows_.reserve(usual_size.height);
    map_.spellings.reserve(nibble_kinds / 2);
}

void RowCollector::add_row(ByteView spellings, int64_t line, int64_t end_column) {
    const int64_t width = std::max<int64_t>(std::ssize(spellings), 1);
    const int64_t height = std::ssize(rows_) + 1;
    if (std::max(width, height) > limit::whole_map.side || width * height > limit::whole_map.area)
        limit::whole_map.check(file_.line(line), width, height);
    cells_.insert(cells_.end(), spellings.begin(), spellings.end());
    rows_.push_back({static_cast<int>(spellings.size()), line, end_column});
}

Map RowCollector::finish(std::optional<Size> size, std::optional<Spelling> filler) {
    if (cells_.empty()) fail(file_, "the file has no cells; expected a level");
    const Size found{std::ranges::max(rows_, {}, &Row::width).width, static_cast<int>(rows_.size())};
    if (size && !filler) filler = {.number = 0, .description = "code 0, which pads it to --size,", .first_use = file_};
    for (int y = 0; y < found.height; ++y) {
        const Row& row = rows_[y];
        if (size && (row.width > size->width || y >= size->height))
            fail(file_.line(row.line, row.end_column), "the level is {}, which doesn't fit --size {}", found, *size);
        if (!filler && row.width != rows_[0].width)
            fail(file_.line(row.line, row.end_column), "row has {} but the first row has {}; pad it or pass --size {}",
                 count_of(row.width, "cell"), rows_[0].width, found);
    }
    const Size full = limit::whole_map.check(file_, size.value_or(found));
    map_.size = full;
    if (full.area() == std::ssize(cells_)) {
        add_layer(map_, Grid(full, std::move(cells_)));
        return std::move(map_);
    }
    Grid grid(full, add_spelling(map_, filler.value()));
    const uint8_t* next = cells_.data();
    for (int y = 0; y < found.height; ++y) {
        std::copy_n(next, rows_[y].width, grid.row(y).begin());
        next += rows_[y].width;
    }
    add_layer(map_, std::move(grid));
    return std::move(map_);
}

}  // namespace gk
