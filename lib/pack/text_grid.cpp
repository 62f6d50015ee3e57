#include <set>

#include "base/text.hpp"
#include "pack/grid_reader.hpp"

namespace gk {
namespace {

constexpr bool is_ascii(char c) {
    return static_cast<uint8_t>(c) < 128;
}

/// The text is known to be UTF-8.
template <class Visit>
void for_each_character(std::string_view line, Visit visit) {
    for (size_t at = 0; at < line.size();) {
        const size_t length = is_ascii(line[at]) ? 1 : std::max<size_t>(1, character_length(line.substr(at)));
        visit(line.substr(at, length));
        at += length;
    }
}

int width_of(std::string_view line) {
    int width = 0;
    for_each_character(line, [&](std::string_view /*symbol*/) { ++width; });
    return width;
}

/// A title is made largely of symbols that the grid has no use for. A row with a typing slip is not.
bool is_title(std::span<const std::string_view> lines, const std::optional<Legend>& legend) {
    if (lines.size() < 2) return false;
    const int width = width_of(lines[0]);
    const bool fits = width == width_of(lines.back());
    if (!legend && fits) return false;
    // With no legend, the lower half shows what a row is made of, and a title must also differ in length.
    const auto body = lines.subspan(lines.size() / 2).first(std::min<size_t>(lines.size() / 2, 64));
    std::set<std::string_view> foreign;
    int foreign_cells = 0;
    for_each_character(lines[0].substr(0, 1024), [&](std::string_view symbol) {
        const auto has = [&](std::string_view row) { return row.find(symbol) != std::string_view::npos; };
        if (legend ? kind_spelled(*legend, symbol) != nullptr : std::ranges::any_of(body, has)) return;
        foreign.insert(symbol);
        ++foreign_cells;
    });
    const bool has_letter = std::ranges::any_of(
        foreign, [](std::string_view symbol) { return !is_ascii(symbol[0]) || std::isalpha(symbol[0]) != 0; });
    return has_letter && foreign.size() >= (fits || !legend ? 3 : 2) && 3 * foreign_cells >= std::min(width, 1024);
}

/// Drops blanks from the ends of lines, and blank lines from the end. Where a space is a cell, a line of spaces as wide
/// as the grid is a row.
std::vector<std::string_view> lines_of(std::string_view text, bool space_is_cell) {
    const auto trimmed = [](std::string_view line) { return line.substr(0, line.find_last_not_of(" \t\x1a") + 1); };
    std::vector<std::string_view> lines = split_lines(text);
    size_t widest = 0;
    if (space_is_cell)
        for (const std::string_view line : lines) widest = std::max<size_t>(widest, width_of(trimmed(line)));
    for (std::string_view& line : lines) {
        const bool row_of_spaces = widest > 0 && line.size() >= widest && trim(line, " ").empty();
        line = row_of_spaces ? line.substr(0, 1) : trimmed(line);
    }
    while (!lines.empty() && lines.back().empty()) lines.pop_back();
    return lines;
}

}  // namespace

DraftLevel read_text_grid(std::string_view text, const Location& file, const GridOptions& options, Host& host) {
    const bool space_in_legend = options.legend && options.legend->find(" ") != nullptr;
    const std::vector<std::string_view> all = lines_of(text, space_in_legend);
    std::span<const std::string_view> lines = all;
    const auto number_of = [&](const std::string_view& line) { return &line - all.data() + 1; };
    for (int titles = 0; !lines.empty(); lines = lines.subspan(1)) {
        if (lines[0].empty()) continue;
        if (++titles > 8 || !is_title(lines, options.legend)) break;
        const Location where = file.line(number_of(lines[0]));
        if (width_of(lines[0]) == width_of(lines.back()))
            host.warn(where,
                      "taking this line for a title, though it is as long as a row; if it is one, fix its symbols");
        else
            host.explain(where, "taking this line for a title");
    }

    // Where a space is a cell, editors strip it from the ends of rows, so short and empty rows are filled with it.
    const auto has_space = [](std::string_view line) { return line.find(' ') != std::string_view::npos; };
    const bool spaced = options.legend ? space_in_legend : std::ranges::any_of(lines, has_space);
    RowCollector rows(file, text.size());
    std::array<int, 128> ascii;
    ascii.fill(-1);
    std::map<std::string_view, int> others;
    const auto add_spelling = [&](std::string_view symbol, int64_t line, int64_t column) {
        // Only an error needs the place, and spelling it out costs as much as reading a row.
        if (options.legend && options.legend->find(symbol) != nullptr) return rows.draft().add({std::string(symbol)});
        const Location where = file.line(line, column);
        if (printable(symbol) != symbol) fail(where, "a tab or control character can't be a cell; remove it");
        return rows.draft().add({.symbol = std::string(symbol), .first_use = where});
    };
    Bytes row;
    for (const std::string_view& line : lines) {
        if (line.empty() && !spaced) continue;
        row.resize(line.size());
        uint8_t* const cells = row.data();
        int width = 0;
        for_each_character(line, [&](std::string_view symbol) {
            int& spelling = is_ascii(symbol[0]) ? ascii[symbol[0]] : others.try_emplace(symbol, -1).first->second;
            if (spelling < 0) spelling = add_spelling(symbol, number_of(line), width + 1);
            cells[width++] = static_cast<uint8_t>(spelling);
        });
        rows.add_row(ByteView(row).first(width), number_of(line), width + 1);
    }
    return rows.finish(options.size, spaced ? std::optional(Spelling{.symbol = " ", .first_use = file}) : std::nullopt);
}

}  // namespace gk
