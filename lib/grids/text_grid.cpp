#include <cctype>
#include <map>
#include <set>

#include "base/text.hpp"
#include "grids/grid_reader.hpp"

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

using Lines = std::span<const std::string_view>;

bool has_space(std::string_view line) {
    return line.find(' ') != std::string_view::npos;
}

bool is_letter(char c) {
    return !is_ascii(c) || std::isalpha(c) != 0;
}

/// Three different letters together, which the things that stand about in a row seldom make.
bool has_word(std::string_view line) {
    std::set<std::string_view> letters;
    size_t most = 0;
    for_each_character(line.substr(0, 1024), [&](std::string_view symbol) {
        if (is_letter(symbol[0]))
            letters.insert(symbol);
        else
            letters.clear();
        most = std::max(most, letters.size());
    });
    return most >= 3;
}

/// The lower half, which shows what a row is made of.
Lines body_of(Lines lines) {
    return lines.subspan(lines.size() / 2).first(std::min<size_t>((lines.size() + 1) / 2, 64));
}

/// A title is made largely of symbols that the grid has no use for. A row with a typing slip is not.
bool is_foreign(Lines lines, const std::optional<Legend>& legend) {
    if (lines.size() < 2) return false;
    const int width = width_of(lines[0]);
    const bool fits = width == width_of(lines.back());
    // With no legend, a title must also differ in length.
    if (!legend && fits) return false;
    std::set<std::string_view> foreign;
    int foreign_cells = 0;
    for_each_character(lines[0].substr(0, 1024), [&](std::string_view symbol) {
        const auto has = [&](std::string_view row) { return row.find(symbol) != std::string_view::npos; };
        if (legend ? kind_spelled(*legend, symbol) != nullptr : std::ranges::any_of(body_of(lines), has)) return;
        foreign.insert(symbol);
        ++foreign_cells;
    });
    const bool has_letter = std::ranges::any_of(foreign, [](std::string_view symbol) { return is_letter(symbol[0]); });
    return has_letter && foreign.size() >= (fits || !legend ? 3 : 2) && 3 * foreign_cells >= std::min(width, 1024);
}

/// As things stand about in a row of sky, and words in a title seldom do.
bool is_spaced_out(std::string_view line) {
    return line.starts_with(' ') || line.find("  ") != std::string_view::npos;
}

/// Whether the first line has some of the grid's own symbols, as a row of the wrong length would.
bool shares_symbols(Lines lines) {
    const auto is_shared = [&](char c) {
        return c != ' ' && std::ranges::any_of(body_of(lines), [&](std::string_view row) {
                   return row.find(c) != std::string_view::npos;
               });
    };
    return std::ranges::count_if(lines[0].substr(0, 1024), is_shared) > 1;
}

/// Whether the first line has a shape that a row of this grid may have.
bool has_shape_of_row(Lines lines, const GridOptions& options) {
    const int width = width_of(lines[0]);
    if (options.size) return width <= options.size->width;
    if (width == width_of(lines.back())) return true;
    if (options.legend) return options.legend->find(" ") != nullptr;
    // Editors strip spaces from the ends of rows, so where a space is a cell a row may have any length.
    const Lines below = lines.subspan(1).first(std::min<size_t>(lines.size() - 1, 1024));
    return (is_spaced_out(lines[0]) && width < width_of(lines.back())) ||
           std::ranges::any_of(below, [](std::string_view line) { return has_space(line) && !has_word(line); }) ||
           std::ranges::any_of(body_of(lines), has_space);
}

/// `lines` from the first that is a row. `all` starts at line 1.
Lines without_titles(Lines all, const Location& file, const GridOptions& options, Host& host) {
    constexpr int most_titles = 8;
    Lines lines = all;
    for (int titles = 0; !lines.empty(); lines = lines.subspan(1)) {
        if (lines[0].empty()) continue;
        if (++titles > most_titles || !is_foreign(lines, options.legend)) break;
        const Location where = file.line(lines.data() - all.data() + 1);
        const bool shaped = has_shape_of_row(lines, options);
        const bool wordless = !has_word(lines[0]);
        if (shaped && wordless && !options.legend) {
            if (!is_spaced_out(lines[0]))
                host.warn(where, "taking this line for a row, though it could be a title; if it is one, delete it");
            break;
        }
        // A legend rules words out, unless their length says that they are a row with slips.
        const bool fits = options.legend && !wordless ? width_of(lines[0]) == width_of(lines.back()) : shaped;
        pass_title(where, fits || (wordless && shares_symbols(lines)),
                   "give it a row's length, or pass a --legend that has its symbols", host);
    }
    return lines;
}

/// Takes in the lines above and below that are all spaces and as wide as the grid. `typed` has the blanks of `all`.
Lines with_rows_of_spaces(Lines rows, Lines all, Lines typed) {
    if (rows.empty()) return rows;
    const auto widest = static_cast<size_t>(width_of(std::ranges::max(rows, {}, width_of)));
    const auto is_row = [&](size_t line) { return typed[line].size() >= widest && trim(typed[line], " ").empty(); };
    size_t first = rows.data() - all.data();
    size_t end = first + rows.size();
    for (size_t line = first; line > 0 && all[line - 1].empty(); --line)
        if (is_row(line - 1)) first = line - 1;
    for (size_t line = end; line < all.size(); ++line)
        if (is_row(line)) end = line + 1;
    return all.subspan(first, end - first);
}

}  // namespace

Map read_text_grid(std::string_view text, const Location& file, const GridOptions& options, Host& host) {
    const std::vector<std::string_view> typed = split_lines(text);
    std::vector<std::string_view> all = typed;
    for (std::string_view& line : all) line = line.substr(0, line.find_last_not_of(" \t\x1a") + 1);
    const auto number_of = [&](const std::string_view& line) { return &line - all.data() + 1; };
    Lines lines = all;
    while (!lines.empty() && lines.back().empty()) lines = lines.first(lines.size() - 1);
    lines = without_titles(lines, file, options, host);

    // Where a space is a cell, editors strip it from the ends of rows, so short and empty rows are filled with it.
    const bool spaced = options.legend ? options.legend->find(" ") != nullptr : std::ranges::any_of(lines, has_space);
    if (spaced) lines = with_rows_of_spaces(lines, all, typed);
    if (spaced && options.size && std::ssize(lines) < options.size->height && !lines.empty() && all[0].empty() &&
        lines.data() != all.data())
        host.warn(file.line(1),
                  "passing over the empty lines at the top, though --size has room for them; if they are rows, fill "
                  "them with spaces");
    RowCollector rows(file, text.size());
    std::array<int, 128> ascii;
    ascii.fill(-1);
    std::map<std::string_view, int> others;
    const auto spell = [&](std::string_view symbol, int64_t line, int64_t column) {
        // Only an error needs the place, and spelling it out costs as much as reading a row.
        if (options.legend && options.legend->find(symbol) != nullptr)
            return add_spelling(rows.map(), {std::string(symbol)});
        const Location where = file.line(line, column);
        if (printable(symbol) != symbol) fail(where, "a tab or control character can't be a cell; remove it");
        return add_spelling(rows.map(), {.symbol = std::string(symbol), .first_use = where});
    };
    Bytes row;
    for (const std::string_view& line : lines) {
        if (line.empty() && !spaced) continue;
        row.resize(line.size());
        uint8_t* const cells = row.data();
        int width = 0;
        for_each_character(line, [&](std::string_view symbol) {
            int& spelling = is_ascii(symbol[0]) ? ascii[symbol[0]] : others.try_emplace(symbol, -1).first->second;
            if (spelling < 0) spelling = spell(symbol, number_of(line), width + 1);
            cells[width++] = static_cast<uint8_t>(spelling);
        });
        rows.add_row(ByteView(row).first(width), number_of(line), width + 1);
    }
    return rows.finish(options.size, spaced ? std::optional(Spelling{.symbol = " ", .first_use = file}) : std::nullopt);
}

}  // namespace gk
