#pragma once

#include <charconv>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/format.hpp"

namespace gk {

/// The whole of `text` as an integer that fits `T`.
template <class T>
std::optional<T> parse_number(std::string_view text, int base = 10) {
    T value{};
    const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), value, base);
    if (fault != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    return value;
}

/// The whole of `text` as a finite number, in the C locale, which no program leaves.
std::optional<double> parse_decimal(std::string_view text);

std::string_view trim(std::string_view text, std::string_view blanks = " \t\r\n");
std::vector<std::string_view> split(std::string_view text, char separator);

/// Lines ended by LF, CRLF or CR, without their endings.
std::vector<std::string_view> split_lines(std::string_view text);

/// Changes ASCII letters only.
std::string lowercase(std::string_view text);

/// ASCII letters, digits and underscores, with no digit first.
bool is_identifier(std::string_view text);

/// The length of the UTF-8 character that starts `text`, or 0 if it is not one.
size_t character_length(std::string_view text);

/// `text` with control characters and stray bytes spelled as `\xNN`, so that it can't drive a terminal or break XML.
std::string printable(std::string_view text);

/// Compares runs of digits by value, so that 2 sorts before 10, and letters regardless of case.
bool natural_less(std::string_view a, std::string_view b);

/// The one of `known` that `word` is likeliest to be a slip for, if any is close.
std::optional<std::string_view> nearest_word(std::string_view word, std::span<const std::string_view> known);
/// How many letters must be added, dropped or changed to turn one into the other.
size_t edit_distance(std::string_view a, std::string_view b);

/// Calls `describe` once for each item, in order.
template <class Items, class Describe = std::identity>
std::string join(const Items& items, std::string_view separator = ", ", Describe describe = {}) {
    std::string text;
    std::string_view before;
    for (const auto& item : items) {
        text += fmt::format("{}{}", before, std::invoke(describe, item));
        before = separator;
    }
    return text;
}

/// Hands out names that differ: one that is taken gets a separator and the next number that is free.
class UniqueNames {
public:
    std::string take(const std::string& wanted, char separator);

private:
    std::unordered_map<std::string, int> uses_;
};

/// "1 level", "2 levels".
inline std::string count_of(int64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace gk
