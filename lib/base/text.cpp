#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <numeric>
#include <tuple>

namespace gk {
namespace {

constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

constexpr char lower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

}  // namespace

std::optional<double> parse_decimal(std::string_view text) {
    // Apple's library has no from_chars for doubles. strtod rounds alike, but also takes blanks, hex and a plus sign.
    if (text.empty() || text[0] == '+' || text.find_first_not_of("0123456789.eE+-") != std::string_view::npos)
        return std::nullopt;
    const std::string whole(text);
    char* end = nullptr;
    const double value = std::strtod(whole.c_str(), &end);
    const bool underflows = value == 0 && text.find_first_of("123456789") < text.find_first_of("eE");
    if (*end != '\0' || underflows || !std::isfinite(value)) return std::nullopt;
    return value;
}

std::string_view trim(std::string_view text, std::string_view blanks) {
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (size_t end = 0; (end = text.find(separator)) != std::string_view::npos; text.remove_prefix(end + 1))
        parts.push_back(text.substr(0, end));
    parts.push_back(text);
    return parts;
}

std::vector<std::string_view> split_lines(std::string_view text) {
    std::vector<std::string_view> lines;
    const bool has_returns = text.find('\r') != std::string_view::npos;
    while (!text.empty()) {
        const size_t end =
            has_returns ? std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }) - text.begin()
                        : std::min(text.find('\n'), text.size());
        lines.push_back(text.substr(0, end));
        text.remove_prefix(end);
        // A file converted twice ends its lines with CR CR LF.
        if (text.starts_with("\r\r\n")) text.remove_prefix(1);
        const size_t ending = text.starts_with("\r\n") ? 2 : 1;
        text.remove_prefix(std::min(ending, text.size()));
    }
    return lines;
}

std::string lowercase(std::string_view text) {
    std::string changed(text);
    std::ranges::transform(changed, changed.begin(), lower);
    return changed;
}

std::string UniqueNames::take(const std::string& wanted, char separator) {
    std::string name = wanted;
    for (int& uses = uses_[wanted]; ++uses > 1;) {
        name = fmt::format("{}{}{}", wanted, separator, uses);
        if (!uses_.contains(name)) break;
    }
    uses_.try_emplace(name, 1);
    return name;
}

bool is_identifier(std::string_view text) {
    constexpr std::string_view allowed = "0123456789_abcdefghijklmnopqrstuvwxyz";
    return !text.empty() && text[0] > '9' && lowercase(text).find_first_not_of(allowed) == std::string::npos;
}

size_t character_length(std::string_view text) {
    const auto first = static_cast<uint8_t>(text[0]);
    if (first < 0x80) return 1;
    const size_t length = std::countl_one(first);
    if (length < 2 || length > 4 || length > text.size()) return 0;
    uint32_t code = first & (0x7fU >> length);
    for (const char next : text.substr(1, length - 1)) {
        if ((next & 0xc0) != 0x80) return 0;
        code = code << 6 | (next & 0x3f);
    }
    constexpr std::array<uint32_t, 3> least{0x80, 0x800, 0x10000};
    return code >= least[length - 2] && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff) ? length : 0;
}

std::string printable(std::string_view text) {
    std::string shown;
    while (!text.empty()) {
        const auto first = static_cast<uint8_t>(text[0]);
        const size_t length = character_length(text);
        const bool upper_control = length == 2 && first == 0xc2 && static_cast<uint8_t>(text[1]) < 0xa0;
        const bool escaped = length == 0 || first < 0x20 || first == 0x7f || upper_control;
        shown += escaped ? fmt::format("\\x{:02x}", first) : text.substr(0, length);
        text.remove_prefix(escaped ? 1 : length);
    }
    return shown;
}

/// Levenshtein's.
size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), size_t{0});
    for (const char letter : a) {
        size_t diagonal = row[0]++;
        for (size_t i = 1; i < row.size(); ++i) {
            const size_t changed = diagonal + (lower(letter) == lower(b[i - 1]) ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({changed, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

std::optional<std::string_view> nearest_word(std::string_view word, std::span<const std::string_view> known) {
    const auto distance = [&](std::string_view other) { return edit_distance(word, other); };
    const auto nearest = std::ranges::min_element(known, {}, distance);
    if (nearest == known.end() || 2 * distance(*nearest) > nearest->size()) return std::nullopt;
    return *nearest;
}

bool natural_less(std::string_view a, std::string_view b) {
    // Numbers sort where their first digit would, then by length and by digits.
    const auto take = [](std::string_view& name) {
        size_t digits = 0;
        while (digits < name.size() && is_digit(name[digits])) ++digits;
        const auto first = static_cast<uint8_t>(digits > 0 ? '0' : lower(name[0]));
        std::string_view number = name.substr(0, digits);
        while (number.starts_with('0')) number.remove_prefix(1);
        name.remove_prefix(std::max<size_t>(digits, 1));
        return std::tuple(first, number.size(), number);
    };
    size_t shared = std::ranges::mismatch(a, b).in1 - a.begin();
    while (shared > 0 && is_digit(a[shared - 1])) --shared;
    std::string_view rest_a = a.substr(shared);
    std::string_view rest_b = b.substr(shared);
    while (!rest_a.empty() && !rest_b.empty())
        if (const auto order = take(rest_a) <=> take(rest_b); std::is_neq(order)) return std::is_lt(order);
    return rest_a.empty() == rest_b.empty() ? a < b : rest_a.empty();
}

}  // namespace gk
