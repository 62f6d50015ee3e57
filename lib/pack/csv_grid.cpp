#include <cmath>

#include "base/text.hpp"
#include "pack/grid_reader.hpp"

namespace gk {
namespace {

/// Spreadsheets may quote a number, pad it, or write it as 2.0, 2,0 or 2.00E+00.
constexpr std::string_view padding = " \t\"'";

std::optional<int> parse_cell(std::string_view field) {
    if (const auto plain = parse_number<int>(field)) return plain;
    if (field.starts_with('+')) field.remove_prefix(1);
    if (field.find_first_of("eE") != std::string_view::npos) {
        const double value = parse_decimal(field).value_or(-1);
        if (value >= 0 && value < max_kinds && value == std::floor(value)) return static_cast<int>(value);
    }
    const size_t point = field.find_first_of(".,");
    if (point != std::string_view::npos && field.size() - point <= 3 &&
        field.find_first_not_of('0', point + 1) == std::string_view::npos)
        field = field.substr(0, point);
    return parse_number<int>(field);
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

}  // namespace

DraftLevel read_csv_grid(std::string_view text, const Location& file, const GridOptions& options, Host& host) {
    const std::vector<std::string_view> lines = split_lines(text);
    const auto has_digit = [](std::string_view line) {
        return line.find_first_of("0123456789") != std::string_view::npos;
    };
    const auto last = std::find_if(lines.rbegin(), lines.rend(), has_digit);
    const char separator = last == lines.rend() ? ',' : separator_of(*last);

    RowCollector rows(file, text.size() / 2 + 1);
    std::array<std::optional<uint8_t>, max_kinds> spellings;
    std::optional<size_t> indent;
    Bytes row;
    int64_t number = 0;
    for (const std::string_view line : lines) {
        ++number;
        const std::vector<std::string_view> fields = fields_of(line, separator);
        if (fields.empty()) continue;
        const auto is_word = [](std::string_view field) { return !field.empty() && !parse_cell(field); };
        const auto filled = std::ranges::count_if(fields, [](std::string_view field) { return !field.empty(); });
        const size_t first = std::ranges::find_if_not(fields, &std::string_view::empty) - fields.begin();
        // A title starts with a word and is at least half words; a row with a typing slip is not.
        if (!indent && is_word(fields[first]) &&
            fields[first].find_first_not_of("0123456789.,-") != std::string_view::npos &&
            2 * std::ranges::count_if(fields, is_word) >= filled) {
            host.explain(file.line(number), "taking this line for a title");
            continue;
        }
        // Empty columns at the left are passed over only if every row has them.
        if (!indent) indent = first;
        if (first < *indent)
            fail(file.line(number), "row starts further left than the first row; fill in the empty cells");
        row.clear();
        for (const std::string_view field : std::span(fields).subspan(*indent)) {
            const auto where = [&] { return file.line(number, field.data() - line.data() + 1); };
            const std::optional<int> code = parse_cell(field);
            if (field.empty()) fail(where(), "the cell is empty; expected a code from 0 to 15");
            if (!code || *code < 0 || *code >= max_kinds)
                fail(where(), "'{:.40}' is not a cell code; expected a whole number from 0 to 15", field);
            if (!spellings[*code]) spellings[*code] = rows.draft().add({.number = code, .first_use = where()});
            row.push_back(*spellings[*code]);
        }
        rows.add_row(row, number, fields.back().data() + fields.back().size() - line.data() + 1);
    }
    return rows.finish(options.size, std::nullopt);
}

}  // namespace gk
