#include "base/text.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace gk {

std::optional<double> parse_decimal(std::string_view text) {
    double value = 0;
    const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (fault != std::errc{} || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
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
    while (!text.empty()) {
        const size_t end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }) - text.begin();
        lines.push_back(text.substr(0, end));
        text.remove_prefix(end);
        // A file converted twice ends its lines with CR CR LF.
        const size_t ending = text.starts_with("\r\r\n") ? 3 : text.starts_with("\r\n") ? 2 : 1;
        text.remove_prefix(std::min(ending, text.size()));
    }
    return lines;
}

std::string lowercase(std::string_view text) {
    std::string lower(text);
    for (char& c : lower)
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    return lower;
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
    const uint32_t least = length == 2 ? 0x80 : length == 3 ? 0x800 : 0x10000;
    return code >= least && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff) ? length : 0;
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

bool natural_less(std::string_view a, std::string_view b) {
    const auto key = [](std::string_view name) {
        std::string padded;
        while (!name.empty()) {
            const size_t digits = std::min(name.find_first_not_of("0123456789"), name.size());
            if (digits > 0) padded.append(20 - std::min<size_t>(digits, 20), '0');
            padded += name.substr(0, std::max<size_t>(digits, 1));
            name.remove_prefix(std::max<size_t>(digits, 1));
        }
        return lowercase(padded);
    };
    const int order = key(a).compare(key(b));
    return order != 0 ? order < 0 : a < b;
}

}  // namespace gk
