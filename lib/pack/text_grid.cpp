#include <set>

#include "base/text.hpp"
#include "pack/grid_reader.hpp"

namespace gk {
namespace {

/// The text is known to be UTF-8.
template <class Visit>
void for_each_character(std::string_view line, Visit visit) {
    for (size_t at = 0; at < line.size();) {
        const size_t length = line[at] >= 0 ? 1 : std::max<size_t>(1, character_length(line.substr(at)));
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
        if (legend ? legend->find(symbol) != nullptr : std::ranges::any_of(body, has)) return;
        foreign.insert(symbol);
        ++foreign_cells;
    });
    const bool has_letter = std::ranges::any_of(
        foreign, [](std::string_view symbol) { return symbol[0] < 0 || std::isalpha(symbol[0]) != 0; });
    return has_letter && foreign.size() >= (fits || !legend ? 3 : 2) && 3 * foreign_cells >= std::min(width, 1024);
}

}  // namespace

DraftLevel read_text_grid(std::string_view text, const Location& file, const GridOptions& options, Host& host) {
    std::vector<std::string_view> all = split_lines(text);
    for (std::string_view& line : all) line = line.substr(0, line.find_last_not_of(" \t\x1a") + 1);
    while (!all.empty() && all.back().empty()) all.pop_back();
    std::span<const std::string_view> lines = all;
    const auto number_of = [&](const std::string_view& line) { return &line - all.data() + 1; };
    for (int titles = 0; !lines.empty(); lines = lines.subspan(1)) {
        if (lines[0].empty()) continue;
        if (++titles > 8 || !is_title(lines, options.legend)) break;
        host.explain(file.line(number_of(lines[0])), "taking this line for a title");
    }

    // Where a space is a cell, editors strip it from the ends of rows, so short and empty rows are filled with it.
    const auto has_space = [](std::string_view line) { return line.find(' ') != std::string_view::npos; };
    const bool spaced = options.legend ? options.legend->find(" ") != nullptr : std::ranges::any_of(lines, has_space);
    RowCollector rows(file);
    std::array<int, 128> ascii;
    ascii.fill(-1);
    std::map<std::string_view, int> others;
    for (const std::string_view& line : lines) {
        if (line.empty() && !spaced) continue;
        int column = 1;
        for_each_character(line, [&](std::string_view symbol) {
            int& spelling = symbol[0] >= 0 ? ascii[symbol[0]] : others.try_emplace(symbol, -1).first->second;
            if (spelling < 0) {
                const Location where = file.line(number_of(line), column);
                if (printable(symbol) != symbol) fail(where, "a tab or control character can't be a cell; remove it");
                spelling = rows.draft().add({.symbol = std::string(symbol), .first_use = where});
            }
            rows.add_cell(static_cast<uint8_t>(spelling));
            ++column;
        });
        rows.end_row(number_of(line), column);
    }
    return rows.finish(options.size, spaced ? std::optional(Spelling{.symbol = " ", .first_use = file}) : std::nullopt);
}

}  // namespace gk
